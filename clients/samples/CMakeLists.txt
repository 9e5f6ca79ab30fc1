add_executable(sample-sddmm sddmm.c)
set_target_properties(sample-sddmm PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(sample-sddmm PRIVATE roc::rocsparse)

if(BUILD_TESTING)
  add_test(NAME sample-sddmm COMMAND sample-sddmm)
  set_tests_properties(sample-sddmm PROPERTIES PASS_REGULAR_EXPRESSION "^1 3 4\n$")
endif()

# With a real HIP it would need hipBLAS.
if(NOT RUKH_BACKEND STREQUAL hip)
  add_executable(sample-conjugate-gradients conjugate_gradients.c)
  set_target_properties(sample-conjugate-gradients PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(sample-conjugate-gradients PRIVATE roc::hipsparse)
  if(BUILD_TESTING)
    add_test(NAME sample-conjugate-gradients COMMAND sample-conjugate-gradients)
  endif()
endif()

add_subdirectory(fortran)
