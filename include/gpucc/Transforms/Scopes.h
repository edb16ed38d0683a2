// OpenCL C's scopes, and their counterparts in LLVM.

#ifndef GPUCC_TRANSFORMS_SCOPES_H
#define GPUCC_TRANSFORMS_SCOPES_H

#include "llvm/IR/Instructions.h"

namespace gpucc {

/// memory_scope.
enum MemoryScope : unsigned {
  WorkItemScope,
  WorkGroupScope,
  DeviceScope,
  AllDevicesScope,
  SubGroupScope
};

/// By the name that the translator knows.
llvm::SyncScope::ID syncScopeOf(MemoryScope Scope, llvm::LLVMContext &Context);

/// Of an atomic or a fence.
void setScope(llvm::Instruction &I, MemoryScope Scope);

} // namespace gpucc

#endif
