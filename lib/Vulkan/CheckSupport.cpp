// Reports, each at its line, what a Vulkan shader cannot express. What cannot
// be done with a pointer or a built-in is reported where those are lowered.
//
// Needs to check calls before anything is inlined, and instructions after the
// built-ins have been lowered. Leaves the IR as it is.

#include "Shader.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc::vulkan {

static void checkRecursion(Shader &S) {
  CallGraph Graph(S.IR);
  for (auto Cycle = scc_begin(&Graph); !Cycle.isAtEnd(); ++Cycle) {
    if (!Cycle.hasCycle())
      continue;
    SmallPtrSet<const Function *, 4> Members;
    for (const CallGraphNode *Node : *Cycle)
      Members.insert(Node->getFunction());
    for (const CallInst *Call : instructionsOf<CallInst>(S.IR))
      if (const Function *Callee = Call->getCalledFunction();
          Callee && Members.contains(Callee) &&
          Members.contains(Call->getFunction()))
        S.Diags.error(*Call, "Vulkan has no recursion, and this call to " +
                                 quotedName(Callee->getName()) +
                                 " is recursive");
  }
}

PreservedAnalyses CheckCallsPass::run(Module &, ModuleAnalysisManager &) {
  checkRecursion(S);
  for (const Instruction *I : instructionsOf(S.IR)) {
    if (isa<IndirectBrInst>(I))
      S.Diags.error(*I, "Vulkan has no computed goto");
    else if (isa<InvokeInst>(I))
      S.Diags.error(*I, "Vulkan has no exceptions");
    else if (isa<VAStartInst>(I))
      S.Diags.error(*I, "Vulkan has no variadic functions");
  }
  const GlobalVariable *List = S.IR.getNamedGlobal("llvm.global_ctors");
  if (List && List->hasInitializer())
    for (const Value *Entry : List->getInitializer()->operands())
      S.Diags.error(*cast<Constant>(Entry)->getAggregateElement(1),
                    "Vulkan cannot run the constructor of a program-scope "
                    "variable; make it constexpr");
  return PreservedAnalyses::all();
}

static std::string faultIn(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I);
      Call && !Call->getCalledFunction())
    return Call->isInlineAsm() ? "Vulkan has no inline assembly"
           : isa<Function>(Call->getCalledOperand())
               ? "this call does not match the definition of " +
                     quotedName(Call->getCalledOperand()->getName())
               : "Vulkan has no indirect calls, and the target of this "
                 "function "
                 "pointer or virtual call is not known at compile time";
  if (const auto *Slot = dyn_cast<AllocaInst>(&I);
      Slot && !isa<ConstantInt>(Slot->getArraySize()))
    return "Vulkan has no arrays whose length is known only at run time";
  Type *T =
      (isa<StoreInst>(I) ? I.getOperand(0) : &I)->getType()->getScalarType();
  if (T->isFloatingPointTy() && !T->isHalfTy() && !T->isFloatTy() &&
      !T->isDoubleTy())
    return "Vulkan has no type like " + quotedType(*T);
  return "";
}

PreservedAnalyses CheckInstructionsPass::run(Module &,
                                             ModuleAnalysisManager &) {
  for (const Instruction *I : instructionsOf(S.IR))
    if (std::string Fault = faultIn(*I); !Fault.empty())
      S.Diags.error(*I, Fault);
  return PreservedAnalyses::all();
}

} // namespace gpucc::vulkan
