// OpenCL C's fences and orders, and their counterparts in LLVM.

#ifndef GPUCC_TRANSFORMS_SYNCHRONIZATION_H
#define GPUCC_TRANSFORMS_SYNCHRONIZATION_H

#include "gpucc/Builtins/Catalogue.h"
#include "gpucc/Transforms/Scopes.h"

namespace gpucc {

/// CLK_*_MEM_FENCE.
enum Fence : unsigned {
  LocalFence = 1,
  GlobalFence = 2,
  ImageFence = 4,
  AllFences = 7
};

/// The memory_order at \p Position. The strongest if the call has none there,
/// or one that is not a constant.
llvm::AtomicOrdering orderAt(const llvm::CallInst &Call, unsigned Position);

/// What an atomic built-in does to a value of type \p T.
llvm::AtomicRMWInst::BinOp operationOf(const Builtin &Atomic,
                                       const llvm::Type &T);

/// Of an atomic load, store, update or compare-and-swap.
llvm::AtomicOrdering orderOf(const llvm::Instruction &Atomic);
bool acquires(const llvm::Instruction &Atomic);
bool releases(const llvm::Instruction &Atomic);

} // namespace gpucc

#endif
