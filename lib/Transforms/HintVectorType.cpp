// Keeps Intel's runtime for CPUs from vectorising a kernel that computes with
// the address of a private variable (the quirk vectorized-addresses).
//
// Its vectoriser gives each lane a copy of such a variable, and may recurse
// until the stack ends where an address is compared, chosen or made a number.
// It leaves a kernel alone that says it is written with vectors. To other
// runtimes that hint means nothing.
//
// Without the vectoriser it gets sub-groups wrong (emulated-sub-groups), so a
// kernel that uses them is left with no hint, not even its own. In a HIP
// program it keeps the hint, and is then launched in its other form.
//
// Needs the optimiser to have run. Leaves the code as it is.

#include "HintVectorType.h"
#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

static constexpr StringLiteral HintKind = "vec_type_hint";

static SmallPtrSet<const Instruction *, 4> findComputations(Module &M) {
  SmallSetVector<Value *, 16> Addresses;
  for (AllocaInst *Slot : instructionsOf<AllocaInst>(M))
    Addresses.insert(Slot);
  SmallPtrSet<const Instruction *, 4> Found;
  for (size_t I = 0; I < Addresses.size(); ++I)
    for (Use &U : Addresses[I]->uses()) {
      auto *Next = cast<Instruction>(U.getUser());
      Function *Callee = calleeOf(*Next);
      if (isa<PtrToIntInst, ICmpInst, SelectInst>(Next))
        Found.insert(Next);
      else if (isa<GetElementPtrInst, CastInst>(Next))
        Addresses.insert(Next);
      else if (Callee && U.getOperandNo() < Callee->arg_size())
        Addresses.insert(Callee->getArg(U.getOperandNo()));
    }
  return Found;
}

void hintVectorType(Function &Kernel) {
  IRBuilder<> B(Kernel.getContext());
  MDNode *Hint = MDNode::get(Kernel.getContext(),
                             {ConstantAsMetadata::get(UndefValue::get(
                                  FixedVectorType::get(B.getFloatTy(), 4))),
                              ConstantAsMetadata::get(B.getInt32(0))});
  if (!Kernel.hasMetadata(HintKind))
    Kernel.setMetadata(HintKind, Hint);
}

static bool usesSubGroups(Instruction &I) {
  const Function *Callee = calleeOf(I);
  return Callee && Callee->isDeclaration() &&
         any_of(
             ArrayRef<StringRef>{"sub_group", "Subgroup", "GroupNonUniform"},
             [&](StringRef Part) { return Callee->getName().contains(Part); });
}

PreservedAnalyses HintVectorTypePass::run(Module &M, ModuleAnalysisManager &) {
  SmallPtrSet<const Instruction *, 4> Computations = findComputations(M);
  if (!Computations.empty())
    for (Function *F : functionsReaching(
             M, [&](Instruction &I) { return Computations.contains(&I); }))
      if (isKernel(*F))
        hintVectorType(*F);
  if (none_of(M, [](Function &F) { return F.hasMetadata(HintKind); }))
    return PreservedAnalyses::all();
  if (!hip::needsRuntime(M))
    for (Function *F : functionsReaching(M, usesSubGroups))
      F->setMetadata(HintKind, nullptr);
  return PreservedAnalyses::none();
}

} // namespace gpucc
