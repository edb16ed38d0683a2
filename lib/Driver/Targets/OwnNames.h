// Keeps the translator from taking the program's functions for built-ins.

#ifndef GPUCC_LIB_DRIVER_TARGETS_OWNNAMES_H
#define GPUCC_LIB_DRIVER_TARGETS_OWNNAMES_H

#include "gpucc/SPIRV/Module.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

namespace gpucc {

/// Returns the true name for each that is to be restored.
llvm::StringMap<std::string> hideOwnNames(llvm::Module &IR);
void restoreOwnNames(spirv::Module &M,
                     const llvm::StringMap<std::string> &TrueNames);

} // namespace gpucc

#endif
