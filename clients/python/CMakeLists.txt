# The libraries in the wheel. Their sonames are private, and the library's calls to itself are bound
# when it is linked, because ROCm's PyTorch loads a librocsparse.so.1 with the same symbols.
find_program(PATCHELF patchelf REQUIRED)
target_link_options(rocsparse PRIVATE LINKER:-Bsymbolic-functions LINKER:--strip-all)

function(add_private_copy target name)
  add_custom_command(OUTPUT ${name}
    COMMAND ${PATCHELF} --set-soname ${name} --output ${name} $<TARGET_FILE:${target}>
    COMMAND ${PATCHELF} --set-rpath $ORIGIN ${ARGN} ${name}
    DEPENDS $<TARGET_FILE:${target}>
    VERBATIM)
  target_sources(wheel_libraries PRIVATE ${name})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION rukh COMPONENT wheel)
endfunction()

add_custom_target(wheel_libraries)
get_target_property(highway_type hwy::hwy TYPE)
if(highway_type STREQUAL SHARED_LIBRARY)
  add_private_copy(hwy::hwy librukh-hwy.so)
  set(use_private_highway --replace-needed $<TARGET_SONAME_FILE_NAME:hwy::hwy> librukh-hwy.so)
endif()
add_private_copy(rocsparse librukh.so ${use_private_highway})
