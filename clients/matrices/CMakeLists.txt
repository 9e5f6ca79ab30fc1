find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
# Debian's CMake package of libzip fails unless its programs are installed too.
find_path(LIBZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(LIBZIP_LIBRARY zip REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rukh_matrices STATIC ${sources})
set_target_properties(rukh_matrices PROPERTIES UNITY_BUILD ON)
target_include_directories(rukh_matrices PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_include_directories(rukh_matrices SYSTEM PRIVATE ${LIBZIP_INCLUDE_DIR})
target_link_libraries(rukh_matrices PRIVATE ${LIBZIP_LIBRARY} ZLIB::ZLIB fmt::fmt)
