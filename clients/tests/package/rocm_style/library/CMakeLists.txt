# A subdirectory that finds rocSPARSE before its parent looks for HIP.
find_package(rocsparse REQUIRED)
add_library(in_subdirectory OBJECT ../axpyi.cpp)
target_link_libraries(in_subdirectory PRIVATE roc::rocsparse hip::host)
