// LLVM's atomic instructions as primitives.

#ifndef GPUCC_LIB_VULKAN_MEMORY_ATOMICS_H
#define GPUCC_LIB_VULKAN_MEMORY_ATOMICS_H

#include "../Shader.h"

namespace gpucc::vulkan {

/// Makes each sequentially consistent fence one that acquires and releases, and
/// if there is one, makes all atomics sequentially consistent in its place.
void replaceSequentialFences(Shader &S, llvm::Function &F);

/// All the work-items that can reach \p V.
llvm::Value *scopeFor(llvm::IRBuilderBase &B, const Variable &V);

/// Returns the old value, which for a compare-and-swap is only half its result.
llvm::Value *callAtomic(Shader &S, llvm::IRBuilderBase &B,
                        const llvm::Instruction &Atomic, const Variable &V,
                        llvm::Value *Index);

} // namespace gpucc::vulkan

#endif
