# Most of a file's time goes into the same headers and templates, so the sources of a folder are
# compiled as one. Their names must therefore differ, even in an unnamed namespace.
function(rukh_unity_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

# Clients see the public headers only.
file(GLOB_RECURSE reference_sources CONFIGURE_DEPENDS reference/*.cpp)
add_library(rukh_reference STATIC ${reference_sources})
target_include_directories(rukh_reference PUBLIC . ${PROJECT_SOURCE_DIR}/include)

add_subdirectory(matrices)

file(GLOB_RECURSE common_sources CONFIGURE_DEPENDS common/*.cpp)
file(GLOB registry_sources CONFIGURE_DEPENDS common/registry/*.cpp common/*/*_operations.cpp)
list(REMOVE_ITEM common_sources ${registry_sources})
add_library(rukh_client_common STATIC ${common_sources})
target_link_libraries(rukh_client_common PUBLIC roc::rocsparse rukh_matrices rukh_reference)

# Nothing in the registry is timed, and a higher level would only take longer to compile.
add_library(rukh_registry STATIC ${registry_sources})
target_compile_options(rukh_registry PRIVATE -O1)
target_link_libraries(rukh_registry PUBLIC rukh_client_common)
set_target_properties(rukh_client_common rukh_registry PROPERTIES UNITY_BUILD ON)

if(RUKH_BACKEND STREQUAL hip)
  target_link_libraries(rukh_client_common PUBLIC hip::host)
else()
  target_link_libraries(rukh_client_common PUBLIC roc::hip_stand_in)
endif()

# The environment of the tests that treat simt as they would a card.
set(strict_simt RUKH_BACKEND=simt RUKH_SIMT_STRICT=1)

add_subdirectory(benchmarks)
add_subdirectory(samples)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
