cmake_minimum_required(VERSION 3.25)
project(rukh VERSION 0.1.0 LANGUAGES C CXX)

if(SKBUILD)
  include(cmake/wheel.cmake)
endif()

set(RUKH_BACKEND cpu CACHE STRING "The back end built beside the CPU's: cuda, hip, simt, or cpu for none")
set(RUKH_ARCHITECTURES "" CACHE STRING "The GPUs to build for, such as sm_90 or gfx90a; empty for those present, else the common ones")
option(RUKH_CLIENTS "Build rocsparse-bench, the samples and the tests" ${PROJECT_IS_TOP_LEVEL})
option(RUKH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
set(RUKH_INSTRUCTION_SETS "AVX3;AVX2;NEON" CACHE STRING
    "The vector instructions, in Highway's names, that CPU kernels are built for beside the baseline")
if(NOT RUKH_BACKEND MATCHES "^(cpu|cuda|hip|simt)$")
  message(FATAL_ERROR "There is no back end '${RUKH_BACKEND}'. Choose cpu, cuda, hip or simt.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()

list(TRANSFORM RUKH_INSTRUCTION_SETS PREPEND HWY_ OUTPUT_VARIABLE hwy_targets)
string(JOIN | hwy_targets ${hwy_targets} HWY_EMU128 HWY_SCALAR)

include(GNUInstallDirs)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic>")
# The std::stable_sort of libstdc++ 12 calls a deprecated function, which clang reports to its users.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)
if(RUKH_SANITIZE)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:C,CXX>:-fsanitize=address$<COMMA>undefined;-fno-sanitize-recover=all;-O1;-g1>")
  add_link_options(-fsanitize=address,undefined)
endif()

if(RUKH_BACKEND MATCHES "cuda|hip")
  include(cmake/${RUKH_BACKEND}.cmake)
endif()

add_subdirectory(library)
add_subdirectory(library/compat/fortran)
if(SKBUILD)
  add_subdirectory(clients/python)
endif()
if(RUKH_CLIENTS)
  include(CTest)
  add_subdirectory(clients)
  if(BUILD_TESTING)
    add_subdirectory(library/tests)
  endif()
endif()

include(cmake/install.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/cpack.cmake)
endif()
