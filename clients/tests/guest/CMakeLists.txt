# C programs that fork, unload the library, set a floating-point mode or have a small stack. Other
# languages' runtimes would hide these faults.
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
set(CMAKE_C_STANDARD 11)
add_compile_definitions(_GNU_SOURCE)

function(add_guest_test name)
  add_test(NAME guest-${name} COMMAND ${ARGN})
  # LLVM's OpenMP would itself give the workers the caller's floating-point mode.
  set_tests_properties(guest-${name} PROPERTIES
    TIMEOUT 120 ENVIRONMENT "RUKH_BACKEND=cpu;OMP_NUM_THREADS=2;KMP_INHERIT_FP_CONTROL=false")
endfunction()

add_executable(rukh-host-test calls.c float_mode.c fork.c host.c process.c stack.c)
target_compile_definitions(rukh-host-test PRIVATE RUKH_STACK_KIB=${stack_kib})
target_link_libraries(rukh-host-test PRIVATE roc::rocsparse OpenMP::OpenMP_C Threads::Threads m)
foreach(scenario fork fork-own-team float-mode float-traps)
  add_guest_test(${scenario} rukh-host-test ${scenario})
endforeach()
if(RUKH_BACKEND STREQUAL simt)
  add_guest_test(fork-gpu rukh-host-test fork-gpu)
endif()

# The sanitizers need more stack, have locks that a fork leaves held, and must be loaded first.
if(RUKH_SANITIZE)
  return()
endif()
add_guest_test(fork-busy rukh-host-test fork-busy)
add_guest_test(stack rukh-host-test stack)

foreach(program unload load-late)
  string(REPLACE - _ source ${program}.c)
  add_executable(rukh-${program}-test ${source} loaded.c process.c)
  target_link_libraries(rukh-${program}-test PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(rukh-${program}-test hipsparse)
  add_guest_test(${program} rukh-${program}-test $<TARGET_FILE:rocsparse> $<TARGET_FILE:hipsparse>)
endforeach()
target_link_libraries(rukh-load-late-test PRIVATE OpenMP::OpenMP_C)
