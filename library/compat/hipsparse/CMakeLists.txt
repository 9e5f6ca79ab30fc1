add_library(hipsparse SHARED
  addend.cpp
  csr.cpp
  enums.cpp
  solves.cpp
  spgeam.cpp
  spgemm.cpp
  spgemm_call.cpp
  spgemm_reuse.cpp
  spgemm_sum.cpp
  status.cpp
  transpose.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/counterparts.cpp)
add_library(roc::hipsparse ALIAS hipsparse)

set_target_properties(hipsparse PROPERTIES
  VERSION 4.2.0
  SOVERSION 4
  CXX_VISIBILITY_PRESET hidden
  INSTALL_RPATH $ORIGIN
  BUILD_WITH_INSTALL_RPATH ON
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(hipsparse PRIVATE ../..)
target_link_libraries(hipsparse PUBLIC rocsparse ${hip_runtime})
# It stays loaded after a dlclose, as the library under it does.
target_link_options(hipsparse PRIVATE
  LINKER:-z,nodelete
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# Programs that were linked against ROCm 6 ask for this name.
add_custom_command(TARGET hipsparse POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink
    $<TARGET_FILE_NAME:hipsparse> $<TARGET_FILE_DIR:hipsparse>/libhipsparse.so.1)
