find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(ZLIB REQUIRED)

set(RUKH_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared
    CACHE PATH "Outside test files; the tests that need them are skipped without it")

# Adds a test that reads those files. It stands alone, so that CTest can report it as skipped.
function(rukh_add_outside_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES
    SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\];\\(skipped="
    FAIL_REGULAR_EXPRESSION " 0 tests")
endfunction()

# Optimising the tests themselves doubles their build time and gains nothing.
add_compile_options(-O0)
# Keeps the paths of this clone out of the objects, so that a compiler cache can share them.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

file(GLOB matrix_sources CONFIGURE_DEPENDS matrices/*.cpp)
add_executable(rukh-matrix-test ${matrix_sources})
target_compile_definitions(rukh-matrix-test PRIVATE RUKH_SHARED_DIR="${RUKH_SHARED_DIR}")
target_link_libraries(rukh-matrix-test PRIVATE rukh_matrices GTest::gtest_main ZLIB::ZLIB fmt::fmt)
add_test(NAME matrices COMMAND rukh-matrix-test --gtest_brief=1 --gtest_filter=-SharedMatrixFile.*)
rukh_add_outside_test(outside-matrices rukh-matrix-test --gtest_filter=SharedMatrixFile.*)

file(GLOB support_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  support/*.cpp */*_support.cpp)
list(FILTER support_sources EXCLUDE REGEX "_test.cpp$")
add_library(rukh_test_support STATIC ${support_sources})
set_target_properties(rukh_test_support PROPERTIES UNITY_BUILD ON)
target_link_libraries(rukh_test_support
  PUBLIC rukh_registry GTest::gtest_main
  PRIVATE hwy::hwy)
target_compile_definitions(rukh_test_support PRIVATE "RUKH_HWY_TARGETS=(${hwy_targets})")

# Every FOLDER/NAME_test.cpp is part of rukh-test, unless it has another program below.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(FILTER test_sources EXCLUDE REGEX "^(matrices|robustness|stress)/|complex_class")
set(stand_in_tests
  compat/hip_runtime_test.cpp compat/hip_types_test.cpp compat/hip_types_in_c.c compat/hipblas_test.cpp)
list(REMOVE_ITEM test_sources ${stand_in_tests})
add_executable(rukh-test ${test_sources})
rukh_unity_by_folder(rukh-test)
if(NOT RUKH_BACKEND STREQUAL hip)
  # Each is compiled alone, since it must see only the stand-in headers that it includes.
  target_sources(rukh-test PRIVATE ${stand_in_tests})
endif()
# Only on the files that need them, so that builds for different back ends share the other objects.
set_source_files_properties(api/handle_test.cpp PROPERTIES
  COMPILE_DEFINITIONS RUKH_BUILT_BACKEND=rukh_backend_${RUKH_BACKEND})
set_source_files_properties(solve/precond_test.cpp PROPERTIES
  COMPILE_DEFINITIONS RUKH_SHARED_DIR="${RUKH_SHARED_DIR}")
target_link_libraries(rukh-test PRIVATE rukh_test_support roc::hipsparse OpenMP::OpenMP_CXX)
add_test(NAME library COMMAND rukh-test --gtest_brief=1 --gtest_filter=-*Bcsstk16)
rukh_add_outside_test(outside-solve rukh-test --gtest_filter=*Bcsstk16)
# The stack that docs/compatibility.md promises to be enough.
set(stack_kib $<IF:$<STREQUAL:${RUKH_BACKEND},cuda>,138,128>)
if(NOT RUKH_SANITIZE)
  set_property(TEST library outside-solve PROPERTY ENVIRONMENT OMP_STACKSIZE=${stack_kib}K)
endif()

# The part of that test which differs among the builds, for a run that skips the rest.
add_test(NAME handles COMMAND rukh-test --gtest_brief=1 --gtest_filter=Handle*:Backend*)

if(RUKH_BACKEND STREQUAL simt)
  # simt has one thread, so shards that start first keep all cores busy.
  foreach(shard RANGE 3)
    add_test(NAME library-simt-${shard} COMMAND rukh-test --gtest_brief=1)
    set_tests_properties(library-simt-${shard} PROPERTIES
      COST 100
      ENVIRONMENT "${strict_simt};GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
  endforeach()
  rukh_add_outside_test(outside-budgets Python3::Interpreter -B -m unittest discover
    ${CMAKE_CURRENT_SOURCE_DIR}/bench spgemm_outside.py)
  set_property(TEST outside-budgets PROPERTY ENVIRONMENT
    RUKH_BENCH=$<TARGET_FILE:rocsparse-bench>
    RUKH_BUILD_COUNTS=$<BOOL:${simt_counts}>
    RUKH_SHARED_DIR=${RUKH_SHARED_DIR})
endif()

include(robustness/limits.cmake)

# Alone in its program, so that it sees the class in a `hip` build too.
add_executable(rukh-complex-class-test api/complex_class_test.cpp)
target_include_directories(rukh-complex-class-test PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(rukh-complex-class-test PRIVATE GTest::gtest_main)
target_compile_definitions(rukh-complex-class-test PRIVATE __HIPCC__)
add_test(NAME complex-class COMMAND rukh-complex-class-test --gtest_brief=1)
if(RUKH_BACKEND STREQUAL hip)
  add_library(rukh_complex_class_kernel OBJECT api/complex_class_kernel.cpp)
  set_source_files_properties(api/complex_class_kernel.cpp PROPERTIES LANGUAGE HIP)
  target_include_directories(rukh_complex_class_kernel PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(rukh_complex_class_kernel PRIVATE hip::host)
endif()

add_test(NAME interface COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/api/interface_test.py)
rukh_add_outside_test(outside-interface
  Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/api/interface_test.py -k upstream)
set_property(TEST interface outside-interface PROPERTY ENVIRONMENT
  CC=${CMAKE_C_COMPILER}
  CXX=${CMAKE_CXX_COMPILER}
  RUKH_GPU=${RUKH_BACKEND}
  "RUKH_HIP_INCLUDE=$<JOIN:$<TARGET_PROPERTY:hipsparse,INTERFACE_INCLUDE_DIRECTORIES>,:>"
  RUKH_LIBRARY=$<TARGET_FILE:rocsparse>
  RUKH_SANITIZE=$<BOOL:${RUKH_SANITIZE}>
  RUKH_SHARED_DIR=${RUKH_SHARED_DIR})

# Python cannot load a library that has the sanitizers.
if(NOT RUKH_SANITIZE)
  add_test(NAME typed-arguments
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/api/typed_arguments_test.py)
  set_property(TEST typed-arguments PROPERTY ENVIRONMENT RUKH_LIBRARY=$<TARGET_FILE:rocsparse>)
endif()

add_subdirectory(fuzz)
# The manual's programs are built without the sanitizers, and keep their arrays on the host.
find_package(PkgConfig)
if(RUKH_BACKEND STREQUAL cpu AND NOT RUKH_SANITIZE AND PKG_CONFIG_FOUND)
  add_test(NAME manual COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/manual/manual_test.py)
  set_property(TEST manual PROPERTY ENVIRONMENT RUKH_BUILD=${PROJECT_BINARY_DIR})
endif()

include(stress/sequences.cmake)

add_subdirectory(guest)
add_subdirectory(compat/hipified)
