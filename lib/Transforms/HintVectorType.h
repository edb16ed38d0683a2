// The workaround for the quirk vectorized-addresses.

#ifndef GPUCC_LIB_TRANSFORMS_HINTVECTORTYPE_H
#define GPUCC_LIB_TRANSFORMS_HINTVECTORTYPE_H

#include "llvm/IR/Function.h"

namespace gpucc {

/// Keeps Intel's runtime for CPUs from vectorising \p Kernel.
void hintVectorType(llvm::Function &Kernel);

} // namespace gpucc

#endif
