#ifndef GPUCC_LIB_TRANSFORMS_EXPANDBUILTINS_H
#define GPUCC_LIB_TRANSFORMS_EXPANDBUILTINS_H

#include "llvm/IR/Module.h"

namespace gpucc {

/// Replaces the overloads that a runtime gets wrong. It may leave types that
/// SPIR-V lacks.
void expandMiscomputedBuiltins(llvm::Module &M);

} // namespace gpucc

#endif
