// Alignment beyond what an OpenCL runtime promises.

#ifndef GPUCC_TRANSFORMS_ALIGNMENT_H
#define GPUCC_TRANSFORMS_ALIGNMENT_H

#include "llvm/IR/Instruction.h"
#include "llvm/Support/Alignment.h"

namespace gpucc {

/// Runtimes honour the alignment of OpenCL's largest type, and no more.
inline bool isOverAligned(llvm::MaybeAlign Wanted) {
  constexpr uint64_t LargestType = 128;
  return Wanted.valueOrOne() > LargestType;
}

/// The first address from \p Pointer on that is aligned as \p Wanted.
llvm::Value *alignUp(llvm::Value *Pointer, llvm::Align Wanted,
                     llvm::Instruction &Before);

} // namespace gpucc

#endif
