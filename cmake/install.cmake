# Installs the libraries and headers, and the files by which CMake and pkg-config find them. Those
# name Rukh's files relative to themselves, so that the prefix can move.
include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR}/package)

# Programs that ask for a version mean upstream's. Those for its earlier releases work too.
set(rocsparse_version 4.2.0)
set(hipsparse_version 4.2.0)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  OUTPUT_VARIABLE prefix_from_pkgconfig)

# Only the rocsparse installed beside hipsparse will do: another may be AMD's.
set(hipsparse_finds
  [[find_dependency(rocsparse CONFIG PATHS "${CMAKE_CURRENT_LIST_DIR}/../rocsparse" NO_DEFAULT_PATH)]])
set(rocsparse_finds "")
if(RUKH_BACKEND STREQUAL hip)
  install(DIRECTORY include/ TYPE INCLUDE PATTERN hip-stand-in EXCLUDE)
  configure_file(${templates}/real-hip.pc.in package/rukh-hip.pc @ONLY)
  if(TARGET debian_hip)
    install(TARGETS debian_hip EXPORT rocsparse)
    set(hip_host debian_hip)
  else()
    set(rocsparse_finds "find_dependency(hip CONFIG HINTS ENV ROCM_PATH PATHS \"${rocm}\")")
  endif()
else()
  install(DIRECTORY include/ TYPE INCLUDE)
  configure_file(${templates}/hip-stand-in.pc.in package/rukh-hip.pc @ONLY)
  install(TARGETS hip_stand_in EXPORT rocsparse)
  install(FILES ${templates}/hip-config.cmake ${templates}/hip-config-version.cmake
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/rukh/hip-stand-in)
  set(hip_host hip_stand_in)
endif()
if(hip_host)
  configure_file(${templates}/hip-host.cmake.in package/hip-host.cmake @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/hip-host.cmake
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/rocsparse)
endif()
install(FILES ${PROJECT_BINARY_DIR}/package/rukh-hip.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

foreach(package rocsparse hipsparse)
  set(stem ${PROJECT_BINARY_DIR}/package/${package})
  configure_file(${templates}/${package}.pc.in ${stem}.pc @ONLY)
  string(TOUPPER ${package} PACKAGE)
  set(find_dependencies "${${package}_finds}")
  configure_file(${templates}/config.cmake.in ${stem}-config.cmake @ONLY)
  write_basic_package_version_file(${stem}-config-version.cmake
    VERSION ${${package}_version} COMPATIBILITY AnyNewerVersion)

  set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/${package})
  install(TARGETS ${package} EXPORT ${package})
  install(EXPORT ${package} NAMESPACE roc:: FILE ${package}-targets.cmake DESTINATION ${cmake_folder})
  install(FILES ${stem}-config.cmake ${stem}-config-version.cmake DESTINATION ${cmake_folder})
  install(FILES ${stem}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

install(FILES $<TARGET_FILE_DIR:hipsparse>/libhipsparse.so.1 TYPE LIB)

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/rukh RENAME copyright)
