#include "gpucc/Transforms/Scopes.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace llvm;

namespace gpucc {

SyncScope::ID syncScopeOf(MemoryScope Scope, LLVMContext &Context) {
  static constexpr StringLiteral Names[] = {"work_item", "workgroup", "device",
                                            "all_svm_devices", "sub_group"};
  return Context.getOrInsertSyncScopeID(Names[Scope]);
}

void setScope(Instruction &I, MemoryScope Scope) {
  TypeSwitch<Instruction *>(&I)
      .Case<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst, FenceInst>(
          [&](auto *Atomic) {
            Atomic->setSyncScopeID(syncScopeOf(Scope, I.getContext()));
          });
}

} // namespace gpucc
