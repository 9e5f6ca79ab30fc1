# The .deb and the .tar.gz. Each back end's package has the same name, so one replaces another.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME rukh-${PROJECT_VERSION}-${RUKH_BACKEND}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Sparse BLAS with the interfaces of rocSPARSE and hipSPARSE")
set(CPACK_PACKAGE_DESCRIPTION
  "Libraries, headers and Fortran modules, built for the ${RUKH_BACKEND} back end.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

# Debian requires an address, and the project has none.
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The Rukh authors <nobody@rukh.invalid>")
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # Also makes the package run ldconfig.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
if(TARGET debian_hip)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libamdhip64-dev) # hipsparse.h includes its headers.
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libopenblas0-openmp) # Only rukh_matmul loads it.
set(CPACK_DEBIAN_PACKAGE_CONFLICTS
  "librocsparse-dev, librocsparse1, libhipsparse-dev, libhipsparse1, libhipsparse4")
include(CPack)
