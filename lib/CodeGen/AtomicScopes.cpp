#include "AtomicScopes.h"
#include "gpucc/Transforms/Scopes.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {

SyncScope::ID scopeForSPIRV(clang::SyncScope Asked, LLVMContext &Context) {
  using S = clang::SyncScope;
  if (is_contained({S::SystemScope, S::HIPSystem, S::OpenCLAllSVMDevices},
                   Asked))
    return syncScopeOf(AllDevicesScope, Context);
  if (is_contained({S::DeviceScope, S::HIPAgent, S::OpenCLDevice}, Asked))
    return syncScopeOf(DeviceScope, Context);
  // A warp need not be one sub-group, and no atomic may have a work-item's
  // scope.
  return syncScopeOf(WorkGroupScope, Context);
}

void makeUnscopedAtomicsSystemWide(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (getAtomicSyncScopeID(&I) == SyncScope::System)
        setScope(I, AllDevicesScope);
}

} // namespace gpucc
