# The HIP device library, as one file of bitcode for SPIR-V and one for AMD GPUs.

file(GLOB headers CONFIGURE_DEPENDS *.h spirv/*.h
  ${PROJECT_SOURCE_DIR}/runtime/include/gpucc/hip_reductions.h
  ${PROJECT_SOURCE_DIR}/include/gpucc/Offload/Messages.h
  ${PROJECT_SOURCE_DIR}/include/gpucc/Offload/Texture.h
  ${PROJECT_SOURCE_DIR}/include/gpucc/Transforms/Turns.h)

# hip_library(<name> SOURCES <file>... FLAGS <flag>...)
function(hip_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;FLAGS" ${ARGN})
  # A number after a name is the width of the real type.
  foreach(part Bytes Half Intrinsics Math:32 Math:64 NewDelete SpecialFunctions:32
               SpecialFunctions:64 ${ARG_SOURCES})
    string(REGEX MATCH "([^:]+):?(.*)" part ${part})
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/${CMAKE_MATCH_1}.cl)
    string(MAKE_C_IDENTIFIER "${name} ${part}" object)
    add_custom_command(OUTPUT ${object}.bc DEPENDS ${source} ${headers} VERBATIM
      COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang --no-default-config ${ARG_FLAGS} -cl-std=CL2.0 -O2
        -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-strict-aliasing
        -cl-fp32-correctly-rounded-divide-sqrt -Wall -Werror -Wno-atomic-alignment
        -DREAL=${CMAKE_MATCH_2} -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/runtime/include
        -c -emit-llvm ${source} -o ${object}.bc)
    list(APPEND objects ${object}.bc)
  endforeach()
  set(library ${PROJECT_BINARY_DIR}/share/gpucc/devicelib/hip-${name}.bc)
  add_custom_command(OUTPUT ${library} DEPENDS ${objects} VERBATIM
    COMMAND llvm-link ${objects} -o ${library})
  add_custom_target(gpucc-devicelib-hip-${name} DEPENDS ${library})
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gpucc/devicelib)
hip_library(spirv64
  SOURCES spirv/Checks spirv/Collectives spirv/Heap spirv/Messages spirv/SubGroups spirv/Textures
    spirv/Threads spirv/Turns
  FLAGS --target=spirv64)
hip_library(amdgpu
  SOURCES amdgpu/Services amdgpu/Textures amdgpu/Threads
  FLAGS --target=amdgcn-amd-amdhsa -nogpulib -Xclang -mcode-object-version=none
    -Xclang -fdenormal-fp-math-f32=dynamic)
