find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)

add_library(rukh_matrices STATIC
  entries.cpp
  generators.cpp
  input_file.cpp
  matrix_file.cpp
  matrix_market.cpp
  memory_limit.cpp
  rocalution.cpp
  smtx.cpp
  text_reader.cpp)
set_target_properties(rukh_matrices PROPERTIES UNITY_BUILD ON)
target_include_directories(rukh_matrices PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(rukh_matrices PRIVATE ZLIB::ZLIB fmt::fmt)
