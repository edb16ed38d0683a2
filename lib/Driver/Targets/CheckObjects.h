#ifndef GPUCC_LIB_DRIVER_TARGETS_CHECKOBJECTS_H
#define GPUCC_LIB_DRIVER_TARGETS_CHECKOBJECTS_H

#include "../Attempt.h"
#include "llvm/ADT/StringSet.h"

namespace gpucc {

/// Returns the symbols that the program's AMDGPU objects define.
llvm::StringSet<> checkObjects(Attempt &A, const Unit &Program);

} // namespace gpucc

#endif
