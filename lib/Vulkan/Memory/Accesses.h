// Reduces what a function does to memory to simple loads and stores.

#ifndef GPUCC_LIB_VULKAN_MEMORY_ACCESSES_H
#define GPUCC_LIB_VULKAN_MEMORY_ACCESSES_H

#include "../Shader.h"

namespace gpucc::vulkan {

void expandCopies(llvm::Function &F);

/// Leaves loads and stores of integers and floats, and of two or four 32-bit
/// ones, each at a multiple of its size. Atomic ones are of integers.
void splitAccesses(Shader &S, llvm::Function &F);

} // namespace gpucc::vulkan

#endif
