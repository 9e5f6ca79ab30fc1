# A project as it is written for ROCm. scripts/check/packages builds it outside the checkout, with
# `packages` set to those that it looks for, in order.
cmake_minimum_required(VERSION 3.16)
project(rocm_style CXX)

add_subdirectory(library)
foreach(package IN LISTS packages)
  find_package(${package} REQUIRED)
endforeach()
foreach(folder "${ROCSPARSE_INCLUDE_DIR}" "${ROCSPARSE_INCLUDE_DIRS}" "${rocsparse_INCLUDE_DIRS}")
  if(NOT EXISTS "${folder}/rocsparse/rocsparse.h")
    message(FATAL_ERROR "'${folder}' does not have the headers")
  endif()
endforeach()

add_executable(axpyi axpyi.cpp)
target_link_libraries(axpyi PRIVATE ${ROCSPARSE_LIBRARIES} hip::host ${hip_LIBRARIES})
if(hipsparse IN_LIST packages)
  add_executable(spmv ../hipsparse.cpp)
  target_include_directories(spmv PRIVATE "${HIPSPARSE_INCLUDE_DIRS}/hipsparse")
  target_link_libraries(spmv PRIVATE ${HIPSPARSE_LIBRARIES} hip::host)
endif()
