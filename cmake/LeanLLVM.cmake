# The part of LLVM that the translator calls, as a library that stands in for libLLVM.so.
#
# Relocating and initialising the whole of LLVM takes twice as long as all else that the translator
# does for a small kernel. This has a twelfth of the size, and the same code.

file(REAL_PATH ${GPUCC_TRANSLATOR} translator)
set(release ${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})
find_library(GPUCC_TRANSLATOR_LIBRARY NAMES libLLVMSPIRVLib.so.${release}
  libLLVMSPIRVLib.so.${LLVM_VERSION_MAJOR} REQUIRED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  ${translator} ${GPUCC_TRANSLATOR_LIBRARY})

execute_process(OUTPUT_VARIABLE imports COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-nm --dynamic --undefined-only
    ${translator} ${GPUCC_TRANSLATOR_LIBRARY})
string(REGEX MATCHALL "[^ ]+@LLVM_${release}" imports "${imports}")
list(TRANSFORM imports REPLACE "@.*" "")
list(REMOVE_DUPLICATES imports)
list(JOIN imports " " wanted)
set(script ${PROJECT_BINARY_DIR}/LeanLLVM.ld)
file(CONFIGURE OUTPUT ${script} @ONLY
  CONTENT "EXTERN(@wanted@)\nVERSION { LLVM_@release@ { global: @imports@; local: *; }; }\n")

add_library(gpucc-lean-llvm MODULE tools/translator/Hurry.cpp)
set_target_properties(gpucc-lean-llvm PROPERTIES LINK_DEPENDS ${script}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gpucc/translator)
llvm_map_components_to_libnames(archives bitwriter irreader passes)
target_link_libraries(gpucc-lean-llvm PRIVATE gpucc-flags gpucc-llvm-headers ${archives})
# Under LLVM's own name, it answers the translator's request for that library.
target_link_options(gpucc-lean-llvm PRIVATE ${script} LINKER:-soname,libLLVM.so.${release}
  LINKER:--gc-sections,--as-needed,-Bsymbolic,--no-undefined,--strip-all)
add_dependencies(gpucc gpucc-lean-llvm)

set_target_properties(gpucc-lean-llvm PROPERTIES INSTALL_RPATH "" BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS gpucc-lean-llvm DESTINATION lib/gpucc/translator COMPONENT gpucc)
