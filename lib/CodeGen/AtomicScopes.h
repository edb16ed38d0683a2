// The scopes of atomics for SPIR-V, which Clang 19 drops.

#ifndef GPUCC_LIB_CODEGEN_ATOMICSCOPES_H
#define GPUCC_LIB_CODEGEN_ATOMICSCOPES_H

#include "clang/Basic/SyncScope.h"
#include "llvm/IR/Module.h"

namespace gpucc {

llvm::SyncScope::ID scopeForSPIRV(clang::SyncScope Asked,
                                  llvm::LLVMContext &Context);

/// In C++, an atomic or a fence that names no scope also holds for the host. It
/// would otherwise get OpenCL's default, which is the device.
void makeUnscopedAtomicsSystemWide(llvm::Module &M);

} // namespace gpucc

#endif
