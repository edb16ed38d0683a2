# Helpers that give every target the same flags.

add_library(gpucc-flags INTERFACE)
target_include_directories(gpucc-flags INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include)
target_compile_options(gpucc-flags INTERFACE -Wall -Wextra -Wno-missing-field-initializers
  -ffunction-sections -fdata-sections -fvisibility-inlines-hidden
  $<$<BOOL:${GPUCC_WARNINGS_AS_ERRORS}>:-Werror>)

# gpucc_library(<name> [LLVM] SOURCES <file>... [LINK <library>...])
#
# LLVM gives the library LLVM's headers only. Each program chooses between the static and the
# shared LLVM, and the plugin uses its host's.
function(gpucc_library name)
  cmake_parse_arguments(ARG "LLVM" "" "SOURCES;LINK" ${ARGN})
  add_library(gpucc${name} STATIC ${ARG_SOURCES})
  set_target_properties(gpucc${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(gpucc${name} PUBLIC gpucc-flags ${ARG_LINK})
  get_property(earlier GLOBAL PROPERTY GPUCC_LIBRARIES)
  set_property(GLOBAL PROPERTY GPUCC_LIBRARIES gpucc${name} ${earlier})
  if(ARG_LLVM)
    target_link_libraries(gpucc${name} PUBLIC gpucc-llvm-headers)
  endif()
endfunction()

# lld registers every target that LLVM was built with. That would link them all in, and have each
# set up its options at every start, so the unused ones are given empty definitions.
set(stubs "")
foreach(target IN LISTS LLVM_TARGETS_TO_BUILD)
  if(NOT target MATCHES "^(AMDGPU|${LLVM_NATIVE_ARCH})$")
    foreach(part TargetInfo Target TargetMC AsmPrinter AsmParser)
      string(APPEND stubs "void LLVMInitialize${target}${part}(void) {}\n")
    endforeach()
  endif()
endforeach()
file(CONFIGURE OUTPUT UnusedTargets.c CONTENT "${stubs}")
add_library(gpucc-unused-targets OBJECT ${PROJECT_BINARY_DIR}/UnusedTargets.c)
set_target_properties(gpucc-unused-targets PROPERTIES POSITION_INDEPENDENT_CODE ON)

# gpucc_program(<name> <STATIC|SHARED> SOURCES <file>... LINK <library>...)
#
# Links a program with one flavour of Clang and LLVM. The static one is built to start quickly.
function(gpucc_program name flavour)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  # A linker that reads archives in order needs LLVM after all of ours, not just the named ones.
  get_property(ours GLOBAL PROPERTY GPUCC_LIBRARIES)
  target_link_libraries(${name} PRIVATE ${ARG_LINK} ${ours} ${GPUCC_${flavour}_LLVM})
  target_compile_definitions(${name} PRIVATE GPUCC_SHARED_LLVM=$<STREQUAL:${flavour},SHARED>)
  if(flavour STREQUAL "STATIC")
    target_link_libraries(${name} PRIVATE gpucc-unused-targets)
    # No relocations to apply, and no symbol for an OpenCL runtime's own LLVM to bind to. With the
    # shared C++ library, each class's type information would need one.
    target_link_options(${name} PRIVATE -no-pie -static-libstdc++
      LINKER:--gc-sections,--as-needed,--exclude-libs,ALL)
  endif()
endfunction()
