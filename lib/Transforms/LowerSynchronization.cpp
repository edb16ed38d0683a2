// Gives fences and atomics the scope and the kinds of memory that their source
// means.
//
// The translator gives OpenCL 1.x's atomics a work-group's scope, and LLVM's
// fences no kind of memory, for which a GPU's compiler emits nothing. So those
// atomics become instructions, and the fences calls of OpenCL's built-in.
//
// Needs nothing. Leaves no fence instruction, and no call of an OpenCL 1.x
// atomic.

#include "gpucc/SPIRV/Environment.h"
#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Synchronization.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

static Value *callFence(IRBuilder<> &B, unsigned Flags, AtomicOrdering Order,
                        MemoryScope Scope) {
  Type *Word = B.getInt32Ty();
  FunctionCallee Fence = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      "_Z22atomic_work_item_fencej12memory_order12memory_scope", B.getVoidTy(),
      Word, Word, Word);
  cast<Function>(Fence.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Call =
      B.CreateCall(Fence, {B.getInt32(Flags), B.getInt32(int(toCABI(Order))),
                           B.getInt32(Scope)});
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

static MemoryScope scopeOf(const Instruction &Atomic) {
  SyncScope::ID Scope = *getAtomicSyncScopeID(&Atomic);
  auto Is = [&](MemoryScope Named) {
    return Scope == syncScopeOf(Named, Atomic.getContext());
  };
  return Is(AllDevicesScope)                             ? AllDevicesScope
         : Is(DeviceScope) || Scope == SyncScope::System ? DeviceScope
                                                         : WorkGroupScope;
}

static bool isOlderAtomic(const Builtin &Known) {
  return Known.Group == BuiltinGroup::Atomic && !Known.HasForeignTypes &&
         is_contained({"add", "sub", "inc", "dec", "min", "max", "and", "or",
                       "xor", "xchg", "cmpxchg"},
                      StringRef(Known.Name).split('_').second);
}

/// These order nothing, and hold among all who can reach their memory.
static void lowerOlderAtomic(CallInst &Call, const Builtin &Known) {
  IRBuilder<> B(&Call);
  Value *At = Call.getArgOperand(0);
  SyncScope::ID Scope = syncScopeOf(
      At->getType()->getPointerAddressSpace() == LocalSpace ? WorkGroupScope
                                                            : DeviceScope,
      B.getContext());
  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  Type *Integer = B.getIntNTy(Call.getType()->getScalarSizeInBits());
  Value *Operand = Call.arg_size() > 1
                       ? B.CreateBitCast(Call.getArgOperand(1), Integer)
                       : ConstantInt::get(Integer, 1);
  Value *Old =
      Call.arg_size() > 2
          ? B.CreateExtractValue(
                B.CreateAtomicCmpXchg(At, Operand, Call.getArgOperand(2),
                                      std::nullopt, Relaxed, Relaxed, Scope),
                0)
          : B.CreateAtomicRMW(operationOf(Known, *Integer), At, Operand,
                              std::nullopt, Relaxed, Scope);
  replaceAndErase(Call, B.CreateBitCast(Old, Call.getType()));
}

/// In C, an atomic orders all memory. In OpenCL it orders only the kind that it
/// is in.
static void orderOtherMemory(Instruction &Atomic) {
  unsigned Space = Atomic.getOperand(isa<StoreInst>(Atomic))
                       ->getType()
                       ->getPointerAddressSpace();
  unsigned Others = (Space == LocalSpace ? 0U : LocalFence) |
                    (Space == GlobalSpace ? 0U : GlobalFence);
  MemoryScope Scope = Space == GenericSpace ? scopeOf(Atomic) : WorkGroupScope;
  IRBuilder<> B(&Atomic);
  if (releases(Atomic))
    callFence(B, Others, AtomicOrdering::Release, Scope);
  B.SetInsertPoint(Atomic.getParent(), std::next(Atomic.getIterator()));
  if (acquires(Atomic))
    callFence(B, Others, AtomicOrdering::Acquire, Scope);
}

static bool usesLocalMemory(const Instruction *I) {
  return any_of(I->operand_values(), [](const Value *V) {
    return V->getType()->isPointerTy() &&
           (V->getType()->getPointerAddressSpace() == LocalSpace ||
            V->stripInBoundsOffsets()->getType()->getPointerAddressSpace() ==
                LocalSpace);
  });
}

/// OpenCL 1.2 has one form of each: an atomic has the device's scope, and a
/// fence is sequentially consistent. Whatever asks for less is given that.
static void strengthen(Instruction &I) {
  if (I.isAtomic())
    return setScope(I, DeviceScope);
  std::optional<Builtin> Known =
      calleeOf(I) ? findBuiltinFor(*calleeOf(I)) : std::nullopt;
  if (!Known || Known->HasForeignTypes)
    return;
  IRBuilder<> B(&I);
  auto &Call = cast<CallInst>(I);
  constexpr AtomicOrdering Order = AtomicOrdering::SequentiallyConsistent;
  if (Known->Instruction == "OpMemoryBarrier") {
    auto *New = cast<CallInst>(callFence(B, 0, Order, WorkGroupScope));
    New->setArgOperand(0, Call.getArgOperand(0));
    if (Call.arg_size() == 3)
      New->setArgOperand(2, Call.getArgOperand(2));
    Call.eraseFromParent();
  } else if (Known->Name == "barrier" &&
             Call.getArgOperand(0) == B.getInt32(0)) {
    Call.setArgOperand(0, B.getInt32(LocalFence));
  }
}

PreservedAnalyses LowerSynchronizationPass::run(Module &M,
                                                ModuleAnalysisManager &) {
  for (Function &F : M)
    if (std::optional<Builtin> Known = findBuiltinFor(F);
        Known && isOlderAtomic(*Known) && F.arg_size() == Known->MinArguments)
      for (User *U : make_early_inc_range(F.users()))
        if (calleeOf(*U) == &F)
          lowerOlderAtomic(*cast<CallInst>(U), *Known);

  std::vector<Instruction *> All = instructionsOf(M);
  // A shader's atomics name every kind of memory themselves.
  bool HasTwoKinds = !Target.isVulkan() && any_of(All, usesLocalMemory);
  for (Instruction *I : All) {
    if (auto *Fence = dyn_cast<FenceInst>(I)) {
      IRBuilder<> B(Fence);
      callFence(B, LocalFence | GlobalFence, Fence->getOrdering(),
                scopeOf(*Fence));
      Fence->eraseFromParent();
    } else if (HasTwoKinds && I->isAtomic()) {
      orderOtherMemory(*I);
    }
  }
  if (!Target.isVulkan() && Target.base().Release < 200)
    for (Instruction *I : instructionsOf(M))
      strengthen(*I);
  return PreservedAnalyses::none();
}

} // namespace gpucc
