# The built-ins that Vulkan lacks, as one file of bitcode.

find_program(GPUCC_CLANG clang-${LLVM_VERSION_MAJOR} clang HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_program(GPUCC_LLVM_LINK llvm-link HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

set(flags --no-default-config --target=spirv64 -cl-std=CL3.0 -O2 -c -emit-llvm -ffp-contract=off
  -fno-vectorize -fno-slp-vectorize -fno-inline-functions
  -Wall -Wextra $<$<BOOL:${GPUCC_WARNINGS_AS_ERRORS}>:-Werror>)
# Its divisors are in range, which -fapprox-func tells ScaleDivisions.cpp.
set(flags32 -DBITS=32 -cl-single-precision-constant -fapprox-func)
set(flags64 -DBITS=64)
set(sources64 exact exponential quick roots special trigonometric)
set(sources32 ${sources64} half)

set(parts "")
foreach(bits 32 64)
  foreach(name IN LISTS sources${bits})
    add_custom_command(OUTPUT ${name}${bits}.bc DEPENDS ${name}.cl constants.h real.h
      COMMAND ${GPUCC_CLANG} ${flags} ${flags${bits}} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cl
        -o ${name}${bits}.bc
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND parts ${name}${bits}.bc)
  endforeach()
endforeach()

set(folder ${PROJECT_BINARY_DIR}/share/gpucc/devicelib)
add_custom_command(OUTPUT ${folder}/vulkan.bc DEPENDS ${parts}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
  COMMAND ${GPUCC_LLVM_LINK} ${parts} -o ${folder}/vulkan.bc VERBATIM)
add_custom_target(gpucc-vulkan-library DEPENDS ${folder}/vulkan.bc)
