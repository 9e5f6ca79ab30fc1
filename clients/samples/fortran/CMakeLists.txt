include(CheckLanguage)
check_language(Fortran)
if(NOT CMAKE_Fortran_COMPILER)
  message(STATUS "Without a Fortran compiler, the Fortran samples and tests are left out")
  unset(CMAKE_Fortran_COMPILER CACHE) # So that one is looked for again.
  return()
endif()
enable_language(Fortran)
add_compile_options("$<$<Fortran_COMPILER_ID:GNU>:-std=f2008;-Wall>")

# All the programs use these modules, so one target compiles them.
add_library(sample_modules STATIC device_arrays.f90)
target_link_libraries(sample_modules PRIVATE roc::rocsparse_fortran roc::hipfort roc::hipsparse_fortran)

# Each program checks its own results.
function(rukh_add_fortran_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE sample_modules)
  if(BUILD_TESTING)
    add_test(NAME ${name} COMMAND ${name})
    if(RUKH_BACKEND STREQUAL simt)
      add_test(NAME ${name}-simt COMMAND ${name})
      set_property(TEST ${name}-simt PROPERTY ENVIRONMENT ${strict_simt})
    endif()
  endif()
endfunction()

foreach(sample rocsparse hipsparse)
  rukh_add_fortran_program(sample-fortran-${sample} ${sample}_sample.f90)
endforeach()

# These call hipMalloc, which real HIP refuses without a card.
if(BUILD_TESTING AND NOT RUKH_BACKEND STREQUAL hip)
  set(tests ${PROJECT_SOURCE_DIR}/clients/tests/compat/fortran)
  foreach(test upstream_style hipfort_variables hipfort_arrays)
    rukh_add_fortran_program(fortran-${test} ${tests}/${test}.f90)
  endforeach()

  add_executable(fortran-failed_checks ${tests}/failed_checks.f90)
  target_link_libraries(fortran-failed_checks PRIVATE sample_modules)
  set(hip_prints "status 1 .hipErrorInvalidValue.\n[a-z][^\n]+")
  set(hipsparse_prints "status 3 .HIPSPARSE_STATUS_INVALID_VALUE.\nhipsparseSetMatIndexBase: [^\n]+")
  set(rocsparse_prints "status 3 .rocsparse_status_invalid_pointer.\nrocsparse_set_mat_index_base: [^\n]+")
  set(unknown_prints "status 99 .unknown.")
  foreach(check hip hipsparse rocsparse unknown)
    add_test(NAME fortran-check-${check} COMMAND fortran-failed_checks ${check})
    set_property(TEST fortran-check-${check} PROPERTY
      PASS_REGULAR_EXPRESSION "${${check}_prints}\n.*ERROR STOP")
  endforeach()
endif()

if(BUILD_TESTING AND CMAKE_Fortran_COMPILER_ID STREQUAL GNU)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME fortran
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/clients/tests/compat/fortran_test.py)
  set_property(TEST fortran PROPERTY ENVIRONMENT
    CXX=${CMAKE_CXX_COMPILER}
    FC=${CMAKE_Fortran_COMPILER}
    RUKH_LIBRARIES=$<TARGET_FILE_DIR:rocsparse>)
endif()
