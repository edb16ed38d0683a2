gpucc_program(gpucc STATIC SOURCES gpucc/Main.cpp)
gpucc_program(gpucc-shared SHARED SOURCES gpucc/Main.cpp)
add_dependencies(gpucc gpucc-shared gpucc-hip
  gpucc-devicelib-hip-spirv64 gpucc-devicelib-hip-amdgpu gpucc-devicelib-rocm)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/include ${PROJECT_BINARY_DIR}/share/gpucc/include
  SYMBOLIC)

# The program that loads the plugin supplies the symbols of Clang and LLVM. They are made weak, so
# that a Clang of another version still loads it, and gets as far as the message that says so.
add_library(gpucc-plugin-objects STATIC plugin/Plugin.cpp)
set_target_properties(gpucc-plugin-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(gpucc-plugin-objects PRIVATE gpuccCodeGen gpuccAMDGPU)
foreach(library gpucc-plugin-objects gpuccCodeGen gpuccAMDGPU gpuccTransforms)
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/weak-${library}.a)
  add_custom_command(OUTPUT ${copy} DEPENDS ${library} VERBATIM
    COMMAND llvm-objcopy --regex "--weaken-symbol=_Z(T[IV])?NK?(5clang|4llvm).*"
      $<TARGET_FILE:${library}> ${copy})
  list(APPEND weakened ${copy})
endforeach()
add_library(gpucc-plugin MODULE ${weakened})
set_target_properties(gpucc-plugin PROPERTIES LINKER_LANGUAGE CXX)
list(POP_FRONT weakened entry)
target_link_libraries(gpucc-plugin PRIVATE
  $<LINK_LIBRARY:WHOLE_ARCHIVE,${entry}> ${weakened} gpuccInterface)
target_link_options(gpucc-plugin PRIVATE LINKER:--gc-sections,--as-needed,--exclude-libs,ALL)
