#ifndef GPUCC_LIB_VULKAN_MEMORY_BATCHES_H
#define GPUCC_LIB_VULKAN_MEMORY_BATCHES_H

#include "Pointers.h"

namespace gpucc::vulkan {

struct Access {
  llvm::Instruction *I;
  llvm::Value *Pointer;
  llvm::Type *T;
  Regions Targets;
};

/// Divides \p Accesses, which are in the function's order, into those that are
/// lowered together. A batch of several has loads through pointers with one
/// number of a region, all of which can be made where the first is.
std::vector<llvm::SmallVector<const Access *, 1>>
batchLoads(llvm::ArrayRef<Access> Accesses, Pointers &P);

} // namespace gpucc::vulkan

#endif
