gpucc_library(Vulkan LLVM
  SOURCES
    Bindings.cpp
    Builtins/Conversions.cpp
    Builtins/Floats.cpp
    Builtins/Groups.cpp
    Builtins/Images.cpp
    Builtins/Integers.cpp
    Builtins/Library.cpp
    Builtins/LowerBuiltins.cpp
    Builtins/Synchronization.cpp
    Builtins/WorkItems.cpp
    CheckSupport.cpp
    Compile.cpp
    Emit/Arithmetic.cpp
    Emit/Builder.cpp
    Emit/Function.cpp
    Emit/Module.cpp
    Emit/Primitives.cpp
    Emit/Reflection.cpp
    FlattenChains.cpp
    HideVariables.cpp
    Inline.cpp
    LowerIntrinsics.cpp
    Memory/Accesses.cpp
    Memory/ArgumentBlock.cpp
    Memory/Atomics.cpp
    Memory/Batches.cpp
    Memory/Coherence.cpp
    Memory/LowerMemory.cpp
    Memory/PointerArrays.cpp
    Memory/Pointers.cpp
    Memory/Pools.cpp
    Memory/Regions.cpp
    NarrowIndices.cpp
    Options.cpp
    ScaleDivisions.cpp
    SeparateQuietLoops.cpp
    Shader.cpp
    Structurize.cpp
    UnrollOverArrays.cpp
  LINK gpuccHIP)

add_subdirectory(${PROJECT_SOURCE_DIR}/devicelib/vulkan devicelib)
add_dependencies(gpuccVulkan gpucc-vulkan-library)
