if(NOT TARGET hwy::hwy)
  find_package(hwy 1.0.3 CONFIG REQUIRED)
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)

# Only its name is kept: the first matmul loads it. The OpenMP build shares our threads.
find_library(openblas NAMES libopenblaso.so.0 libopenblas.so.0 PATH_SUFFIXES openblas-openmp NO_CACHE)
if(NOT openblas)
  set(openblas libopenblas.so.0)
endif()
set(RUKH_BLAS ${openblas} CACHE STRING "The CBLAS library that rukh_matmul loads")

# The sources that follow from the API's description are written now, and again when it changes.
find_package(Python3 3.8 REQUIRED COMPONENTS Interpreter)
set(generator ${PROJECT_SOURCE_DIR}/scripts/generate-api)
file(GLOB_RECURSE description CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/include/*.h
  ${PROJECT_SOURCE_DIR}/interface/*.api
  ${PROJECT_SOURCE_DIR}/scripts/generate/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${generator} ${description})
set(real_hip "")
if(RUKH_BACKEND STREQUAL hip)
  set(real_hip --real-hip)
endif()
execute_process(
  COMMAND ${Python3_EXECUTABLE} -B ${generator} --build ${CMAKE_CURRENT_BINARY_DIR} ${real_hip}
  COMMAND_ERROR_IS_FATAL ANY)

file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  api/*.cpp backends/cpu/*.cpp core/*.cpp kernels/cpu/*.cpp kernels/formats/cpu/*.cpp ops/*.cpp)
add_library(rocsparse SHARED
  ${host_sources}
  backends/selection.cpp
  runtime/host_memory.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/typed_calls.cpp)
add_library(roc::rocsparse ALIAS rocsparse)

# Most of these files' time goes into the same headers and templates, so each folder is compiled as
# one unit. Names at file level must therefore differ within it, even in an unnamed namespace.
set_target_properties(rocsparse PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS host_sources)
  if(source MATCHES "^(api/[a-z]+|core|ops)/")
    string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_1} folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endif()
endforeach()

set_target_properties(rocsparse PROPERTIES
  VERSION 1.0
  SOVERSION 1
  CXX_VISIBILITY_PRESET hidden
  BUILD_WITH_INSTALL_RPATH ON
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(rocsparse
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(rocsparse PRIVATE
  RUKH_VERSION="${PROJECT_VERSION}"
  "HWY_DISABLED_TARGETS=~(${hwy_targets})"
  # The baseline needs 16-byte vectors. Highway avoids them on GCC before 12.3 for faults in
  # operations that are not used here; the tests run this target too.
  HWY_BROKEN_EMU128=0)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND NOT CMAKE_CXX_FLAGS MATCHES "-m(arch|cpu)=")
  # Highway's NEON code has this as an attribute. GCC leaves that off implicit constructors, and then
  # cannot inline those of the vectors. No kernel uses the further instructions.
  target_compile_options(rocsparse PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-march=armv8-a+crypto>)
endif()
set_source_files_properties(backends/cpu/cblas.cpp PROPERTIES
  COMPILE_DEFINITIONS RUKH_BLAS="${RUKH_BLAS}")
# Lets the choices in a division become vector selects.
set_source_files_properties(kernels/cpu/dense/map.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
# A row's sum keeps its order, so vectors would only add shuffles to it.
set_source_files_properties(kernels/cpu/solve/vector_solve.cpp PROPERTIES
  COMPILE_OPTIONS -fno-tree-vectorize)
set(unrolled_kernels
  attention/backward_block attention/block_softmax attention/forward_block
  banded/banded
  graph/entry_map graph/head_dots graph/segmented_reduce
  sddmm/block_dots sddmm/dots sddmm/long_dots
  solve/block_solve solve/factorise solve/solve
  spmm/block_sums spmm/row_block_sums spmm/row_sums
  spmv/block_spmv spmv/row_dots spmv/slice_sums)
list(TRANSFORM unrolled_kernels REPLACE .+ kernels/cpu/\\0.cpp)
if(RUKH_SANITIZE)
  # Optimising them with their checks takes far longer than it saves the tests.
  set_source_files_properties(${unrolled_kernels} PROPERTIES COMPILE_OPTIONS -O0)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # GCC's generic tuning spills these kernels' addresses to vector registers.
  # Loads through them then wait behind all the arithmetic.
  list(FILTER unrolled_kernels INCLUDE REGEX "/block_(dots|sums|spmv)")
  set_source_files_properties(${unrolled_kernels} PROPERTIES COMPILE_OPTIONS -mtune=skylake-avx512)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # The softmax raises no exception on finite input. Clang would divide before it tests the divisor.
  file(GLOB softmax_kernels RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} kernels/cpu/attention/*.cpp)
  set_property(SOURCE ${softmax_kernels} APPEND PROPERTY COMPILE_OPTIONS -ffp-exception-behavior=maytrap)
endif()
# Fused multiply-adds are written out where wanted, so that a value's bits do not depend on whether
# a loop's body or its remainder produced it.
target_compile_options(rocsparse PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
target_link_libraries(rocsparse PRIVATE hwy::hwy OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
# OpenMP's threads outlive a dlclose, so this library and with it their runtime must stay loaded.
# Binding a symbol at its first call would take kilobytes of stack below the deepest kernel.
target_link_options(rocsparse PRIVATE
  LINKER:-z,nodelete
  LINKER:-z,now
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

if(NOT RUKH_BACKEND STREQUAL cpu)
  file(GLOB_RECURSE gpu_kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    kernels/gpu/*.cpp)
  list(PREPEND gpu_kernels backends/${RUKH_BACKEND}/primitives.cpp)
  if(gpu_blas)
    target_sources(rocsparse PRIVATE backends/${RUKH_BACKEND}/blas.cpp)
    set_source_files_properties(backends/${RUKH_BACKEND}/blas.cpp PROPERTIES
      COMPILE_DEFINITIONS RUKH_GPU_BLAS="${gpu_blas}"
      INCLUDE_DIRECTORIES "${gpu_blas_includes}")
  elseif(RUKH_BACKEND STREQUAL simt)
    list(APPEND gpu_kernels backends/simt/blas.cpp)
  else()
    target_sources(rocsparse PRIVATE backends/own_blas.cpp)
  endif()
  if(RUKH_BACKEND STREQUAL cuda)
    list(REMOVE_ITEM gpu_kernels kernels/gpu/dense/gemm.cpp)
  endif()
  target_sources(rocsparse PRIVATE
    backends/${RUKH_BACKEND}/backend.cpp backends/gpu_kernels.cpp backends/tuning_file.cpp
    runtime/gpu_memory.cpp)
  find_package(nlohmann_json 3 CONFIG REQUIRED)
  target_link_libraries(rocsparse PRIVATE nlohmann_json::nlohmann_json)
  target_compile_definitions(rocsparse PRIVATE RUKH_GPU_KERNELS)
endif()
if(RUKH_BACKEND STREQUAL cuda)
  set_source_files_properties(${gpu_kernels} PROPERTIES LANGUAGE CUDA)
  target_sources(rocsparse PRIVATE runtime/gpu_runtime.cpp ${gpu_kernels})
  target_compile_definitions(rocsparse PRIVATE
    RUKH_CUDA RUKH_ARCHITECTURES="${architecture_names}" RUKH_OLDEST_PTX=${oldest_ptx})
  target_link_libraries(rocsparse PRIVATE CUDA::cudart_static)
elseif(RUKH_BACKEND STREQUAL hip)
  set_source_files_properties(${gpu_kernels} PROPERTIES LANGUAGE HIP)
  target_sources(rocsparse PRIVATE runtime/gpu_runtime.cpp ${gpu_kernels})
  target_compile_definitions(rocsparse PRIVATE RUKH_HIP RUKH_ARCHITECTURES="${architecture_names}")
  target_link_libraries(rocsparse PRIVATE hip::host)
  set_target_properties(rocsparse PROPERTIES LINKER_LANGUAGE CXX)
elseif(RUKH_BACKEND STREQUAL simt)
  include(backends/simt/machine/simt.cmake)
endif()

if(RUKH_BACKEND STREQUAL hip)
  set(hip_runtime hip::host)
else()
  target_sources(rocsparse PRIVATE
    runtime/host_runtime.cpp
    compat/hip_runtime/api.cpp
    compat/hipblas/blas.cpp
    compat/hipblas/blas_handle.cpp
    compat/hip_runtime/error_text.cpp)
  # An archive, so that only a program that asks for the stand-in gets HIP's own symbols.
  set(stand_in rukh/hip-stand-in)
  add_library(hip_stand_in STATIC ${CMAKE_CURRENT_BINARY_DIR}/hip_names.c)
  add_library(roc::hip_stand_in ALIAS hip_stand_in)
  set_target_properties(hip_stand_in PROPERTIES
    OUTPUT_NAME rukh-hip
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
  # Its headers have a folder of their own, so that a real HIP can share the prefix.
  target_include_directories(hip_stand_in PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/${stand_in}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/${stand_in}>)
  target_compile_definitions(hip_stand_in PUBLIC __HIP_PLATFORM_AMD__)
  target_link_libraries(hip_stand_in PUBLIC rocsparse)
  set(hip_runtime hip_stand_in)
endif()

add_subdirectory(compat/hipsparse)
