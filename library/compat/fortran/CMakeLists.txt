# Module files are particular to a compiler, so only sources are shipped, and no Fortran compiler
# is needed here. library/CMakeLists.txt has generated them.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
set(rocsparse_modules
  rocsparse/rocsparse_enums.f90 rocsparse/rocsparse.f90 rocsparse/hipfort_rocsparse.f90 rukh/rukh.f90)
set(hip_modules rukh/hipfort.f90)
set(hipsparse_modules
  hipsparse/hipsparse_enums.f90 hipsparse/hipsparse.f90 hipsparse/hipfort_hipsparse.f90)

if(RUKH_BACKEND STREQUAL hip)
  set(runtime hip::host)
else()
  set(runtime hip_stand_in)
endif()

install(DIRECTORY ${generated}/ TYPE INCLUDE)

# A target that links one of these compiles its sources.
function(rukh_add_modules target)
  cmake_parse_arguments(PARSE_ARGV 1 modules "" EXPORT "SOURCES;LINK")
  add_library(${target} INTERFACE)
  add_library(roc::${target} ALIAS ${target})
  foreach(source IN LISTS modules_SOURCES)
    target_sources(${target} INTERFACE
      $<BUILD_INTERFACE:${generated}/${source}>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/${source}>)
  endforeach()
  target_link_libraries(${target} INTERFACE ${modules_LINK})
  install(TARGETS ${target} EXPORT ${modules_EXPORT})
endfunction()

rukh_add_modules(rocsparse_fortran EXPORT rocsparse SOURCES ${rocsparse_modules} LINK rocsparse)
# The checks ask rocSPARSE for the reason of a refusal.
rukh_add_modules(hipfort EXPORT rocsparse SOURCES ${hip_modules} LINK ${runtime} rocsparse)
rukh_add_modules(hipsparse_fortran
  EXPORT hipsparse SOURCES ${hipsparse_modules} LINK hipsparse hipfort)
