// Keeps Clang from crashing on a host's uses of a __managed__ variable, whose
// address is known only at run time.

#ifndef GPUCC_LIB_DRIVER_TARGETS_MANAGED_H
#define GPUCC_LIB_DRIVER_TARGETS_MANAGED_H

#include "clang/AST/ASTConsumer.h"
#include "llvm/IR/Module.h"

namespace gpucc {

/// Has to see each declaration before the code generator does.
std::unique_ptr<clang::ASTConsumer> markManagedVariables();

/// For the module that the code generator has then made.
void repairManagedVariables(llvm::Module &M);

} // namespace gpucc

#endif
