// Tells which accesses through device addresses have to be coherent.
//
// Vulkan lets work-items see each other's writes only through coherent
// accesses, which on a GPU pass its nearest caches by. Only a write that comes
// before some barrier or fence can be meant for others, and only a read that
// comes after one can expect it. So a tiled product has none.

#ifndef GPUCC_LIB_VULKAN_MEMORY_COHERENCE_H
#define GPUCC_LIB_VULKAN_MEMORY_COHERENCE_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Instruction.h"

namespace gpucc::vulkan {

/// Picks from \p Accesses. \p Barriers are a work-group's own. \p Fences, which
/// include ordered atomics, may also pair with those of another launch.
llvm::DenseSet<const llvm::Instruction *>
coherentAmong(llvm::ArrayRef<const llvm::Instruction *> Accesses,
              llvm::ArrayRef<const llvm::Instruction *> Barriers,
              llvm::ArrayRef<const llvm::Instruction *> Fences);

} // namespace gpucc::vulkan

#endif
