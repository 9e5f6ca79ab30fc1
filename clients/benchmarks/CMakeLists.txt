find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp peers/*.cpp tune/*.cpp)
list(REMOVE_ITEM sources wrong_products.cpp)
add_executable(rocsparse-bench ${sources})
target_link_libraries(rocsparse-bench PRIVATE
  rukh_registry CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json
  OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
set_target_properties(rocsparse-bench PROPERTIES UNITY_BUILD ON)
set_source_files_properties(peers/dense_peers.cpp PROPERTIES COMPILE_DEFINITIONS RUKH_BLAS="${RUKH_BLAS}")

set(has_vendor OFF)
if(RUKH_BACKEND STREQUAL cuda AND TARGET CUDA::cusparse)
  set(has_vendor ON)
  file(GLOB vendor_sources CONFIGURE_DEPENDS vendor/*.cpp)
  target_sources(rocsparse-bench PRIVATE ${vendor_sources})
  # cuSPARSE's only ILU is deprecated.
  set_source_files_properties(${vendor_sources} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS DISABLE_CUSPARSE_DEPRECATED)
  target_link_libraries(rocsparse-bench PRIVATE CUDA::cusparse)
endif()
target_compile_definitions(rocsparse-bench PRIVATE RUKH_HAS_VENDOR=$<BOOL:${has_vendor}>)

# Unoptimised, the two header-only libraries compile several times faster, and nothing timed is here.
set_source_files_properties(counters.cpp options.cpp sweep_json.cpp tune/table.cpp
  PROPERTIES COMPILE_OPTIONS -O0)
# One search path for the build and the install. To leave room for a rewrite, CMake would add an
# empty entry, which means the current directory.
set_target_properties(rocsparse-bench PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN/../${CMAKE_INSTALL_LIBDIR}"
  BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS rocsparse-bench)

if(BUILD_TESTING)
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  add_library(rukh_wrong_products MODULE wrong_products.cpp)
  target_include_directories(rukh_wrong_products PRIVATE ${PROJECT_SOURCE_DIR}/include)
  set(tests ${PROJECT_SOURCE_DIR}/clients/tests)
  add_test(NAME bench COMMAND Python3::Interpreter -B -m unittest discover ${tests}/bench *_test.py)
  set_property(TEST bench PROPERTY ENVIRONMENT
    RUKH_BENCH=$<TARGET_FILE:rocsparse-bench>
    RUKH_BUILD_COUNTS=$<BOOL:${simt_counts}>
    RUKH_BUILD_BACKEND=${RUKH_BACKEND}
    RUKH_WRONG_PRODUCTS=$<TARGET_FILE:rukh_wrong_products>)
endif()

if(BUILD_TESTING AND has_vendor)
  file(GLOB mock_sources CONFIGURE_DEPENDS ${tests}/gpu_check/mock_cusparse/*.cpp)
  add_library(rukh_mock_cusparse MODULE ${mock_sources})
  set_target_properties(rukh_mock_cusparse PROPERTIES UNITY_BUILD ON)
  target_compile_definitions(rukh_mock_cusparse PRIVATE DISABLE_CUSPARSE_DEPRECATED)
  target_compile_options(rukh_mock_cusparse PRIVATE -O0)
  target_include_directories(rukh_mock_cusparse PRIVATE ${PROJECT_SOURCE_DIR}/clients)
  target_link_libraries(rukh_mock_cusparse PRIVATE roc::hip_stand_in CUDA::cusparse)
  add_test(NAME compare COMMAND Python3::Interpreter ${tests}/gpu_check/compare_test.py
    $<TARGET_FILE:rocsparse-bench> $<TARGET_FILE:rukh_mock_cusparse>)
  add_test(NAME gpu-check COMMAND Python3::Interpreter ${tests}/gpu_check/gpu_check_test.py
    ${PROJECT_BINARY_DIR} $<TARGET_FILE:rukh_mock_cusparse>)
endif()
