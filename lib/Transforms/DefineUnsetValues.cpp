// Lets a work-item hand on a variable that only another one has set.
//
//   int first;
//   if (lane == 0)
//     first = atomicAdd(count, 32);
//   first = __shfl(first, 0);
//
// To LLVM, passing the unset variable is undefined, so every lane must have
// taken the branch. Where work-items cooperate, arguments and results may
// therefore be undefined. A runtime's own compiler would reason in the same way
// about its built-ins, so beside a shuffle small variables also start as zero.
//
// Needs IR from before the optimiser. Leaves a module in which they cooperate
// with no `noundef` but on its kernels' arguments and its intrinsics.

#include "Cooperation.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {

/// The size of the largest vector.
static constexpr uint64_t MaxClearedBytes = 128;

template <typename Callable> static void allowUndefined(Callable &C) {
  C.removeRetAttr(Attribute::NoUndef);
  for (unsigned I = 0; I < C.arg_size(); ++I)
    C.removeParamAttr(I, Attribute::NoUndef);
}

static void clear(AllocaInst &Slot) {
  std::optional<TypeSize> Size = Slot.getAllocationSize(Slot.getDataLayout());
  Type *T = Slot.getAllocatedType();
  if (!Size || *Size > MaxClearedBytes || Slot.isArrayAllocation() ||
      T->isTargetExtTy() || !Slot.isStaticAlloca())
    return;
  SmallVector<Instruction *, 1> Starts;
  for (User *U : Slot.users())
    if (auto *Marker = dyn_cast<IntrinsicInst>(U);
        Marker && Marker->getIntrinsicID() == Intrinsic::lifetime_start)
      Starts.push_back(Marker->getNextNode());
  if (Starts.empty()) {
    Instruction *Next = &Slot;
    while (isa<AllocaInst>(Next))
      Next = Next->getNextNode();
    Starts.push_back(Next);
  }
  for (Instruction *Start : Starts) {
    IRBuilder<> B(Start);
    if (T->isAggregateType())
      B.CreateMemSet(&Slot, B.getInt8(0), *Size, Slot.getAlign());
    else
      B.CreateAlignedStore(Constant::getNullValue(T), &Slot, Slot.getAlign());
  }
}

PreservedAnalyses DefineUnsetValuesPass::run(Module &M,
                                             ModuleAnalysisManager &) {
  Cooperation Work(M);
  std::vector<Instruction *> All = instructionsOf(M);
  bool Exchanges = any_of(All, [&](auto *I) { return Work.exchanges(*I); });
  if (!Exchanges &&
      none_of(All, [&](auto *I) { return Work.synchronizes(*I); }))
    return PreservedAnalyses::all();

  // The host defines a kernel's arguments.
  for (Function &F : M)
    if (!isKernel(F) && !F.isIntrinsic())
      allowUndefined(F);
  for (Instruction *I : All) {
    I->setMetadata(LLVMContext::MD_noundef, nullptr);
    if (auto *Call = dyn_cast<CallInst>(I))
      allowUndefined(*Call);
    else if (auto *Slot = dyn_cast<AllocaInst>(I); Slot && Exchanges)
      clear(*Slot);
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
