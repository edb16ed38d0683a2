// Replaces a kernel's collective operations by calls to the device library.

#ifndef GPUCC_LIB_TRANSFORMS_HIP_COLLECTIVES_H
#define GPUCC_LIB_TRANSFORMS_HIP_COLLECTIVES_H

#include "Internal.h"

namespace gpucc::hip {

/// Its warps talk through shared memory, by devicelib/hip/spirv/Collectives.cl.
void emulateWarps(llvm::Function &Kernel);

/// Each of its warps is a sub-group, and calls
/// devicelib/hip/spirv/SubGroups.cl.
void useHardwareWarps(llvm::Function &Kernel);

} // namespace gpucc::hip

#endif
