# The few tests that look inside the library. All others are in clients/tests.
find_package(GTest REQUIRED)
add_executable(rukh-levels-test levels_test.cpp ../ops/solve/levels.cpp ../ops/solve/warp_schedule.cpp)
target_include_directories(rukh-levels-test PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(rukh-levels-test PRIVATE GTest::gtest_main)
add_test(NAME levels COMMAND rukh-levels-test --gtest_brief=1)

if(RUKH_BACKEND STREQUAL simt)
  find_package(Boost CONFIG REQUIRED COMPONENTS context)
  find_package(hwy CONFIG REQUIRED)
  find_package(nlohmann_json CONFIG REQUIRED)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  add_executable(rukh-simt-test
    $<TARGET_OBJECTS:rocsparse> gpu_memory_test.cpp simt_test.cpp strict_test.cpp)
  if(simt_counts)
    target_sources(rukh-simt-test PRIVATE counters_test.cpp)
    set_source_files_properties(counters_test.cpp PROPERTIES COMPILE_OPTIONS "${simt_options}")
  endif()
  target_include_directories(rukh-simt-test PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(rukh-simt-test PRIVATE
    $<TARGET_PROPERTY:rocsparse,LINK_LIBRARIES> GTest::gtest_main)
  add_test(NAME simt COMMAND rukh-simt-test --gtest_brief=1)
elseif(RUKH_BACKEND MATCHES "cuda|hip")
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME gpu-code
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/gpu_code_test.py)
  set_property(TEST gpu-code PROPERTY ENVIRONMENT
    RUKH_BUILD=${PROJECT_BINARY_DIR} RUKH_GPU=${RUKH_BACKEND})
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME abi
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/check/abi
          $<TARGET_FILE:rocsparse> $<TARGET_FILE:hipsparse>
          $<$<STREQUAL:${RUKH_BACKEND},hip>:--real-hip>
  COMMAND_EXPAND_LISTS)
add_test(NAME architectures
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/architectures_test.py)
set_property(TEST architectures PROPERTY ENVIRONMENT CMAKE_COMMAND=${CMAKE_COMMAND})
add_test(NAME generated
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/generate-api --check)
add_test(NAME includes COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/check/includes)
add_test(NAME gpu-names COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/gpu_names_test.py)
add_test(NAME layouts COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/layouts_test.py)
if(RUKH_BACKEND STREQUAL cpu AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT RUKH_SANITIZE)
  add_test(NAME size
    COMMAND sh -c [[bytes=$(wc -c <"$0") && echo "$bytes bytes" && test "$bytes" -lt $((20 << 20))]]
            $<TARGET_FILE:rocsparse>)
endif()
if(RUKH_BACKEND MATCHES "cpu|simt")
  # A local static is made under a lock, which a fork on another thread would leave held for ever.
  add_test(NAME no-lazy-statics COMMAND sh -c
    [[symbols=$(nm -C "$@") && ! echo "$symbols" | grep 'guard variable for .*)::']]
    sh $<TARGET_FILE:rocsparse> $<TARGET_FILE:hipsparse>)
endif()
add_test(NAME guards COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/guards_test.py)
set_property(TEST guards PROPERTY ENVIRONMENT CC=${CMAKE_C_COMPILER})
