#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc {

FunctionSet functionsReaching(Module &M,
                              function_ref<bool(Instruction &)> Wanted) {
  FunctionSet Found;
  for (Function &F : M)
    if (any_of(instructions(F), Wanted))
      Found.insert(&F);
  for (size_t I = 0; I < Found.size(); ++I)
    for (User *U : Found[I]->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Found.insert(Call->getFunction());
  return Found;
}

FunctionSet recursiveFunctions(Module &M) {
  FunctionSet Found;
  CallGraph Graph(M);
  for (auto Cycle = scc_begin(&Graph); !Cycle.isAtEnd(); ++Cycle)
    if (Cycle.hasCycle())
      for (CallGraphNode *Node : *Cycle)
        Found.insert(Node->getFunction());
  return Found;
}

void inlineCalls(Function &F, function_ref<bool(CallInst &)> Wanted,
                 function_ref<void(CallInst &, StringRef)> Failed) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  // From the end, so that each call has little of its block left to move.
  while (!Calls.empty()) {
    auto *Call = dyn_cast<CallInst>(Calls.pop_back_val());
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || Callee->isDeclaration() || !Wanted(*Call))
      continue;
    InlineFunctionInfo Info;
    InlineResult Done =
        InlineFunction(*Call, Info, false, nullptr, /*InsertLifetime=*/false);
    if (Done.isSuccess())
      append_range(Calls, Info.InlinedCallSites);
    else if (Failed)
      Failed(*Call, Done.getFailureReason());
  }
}

void inlineIntoKernels(const FunctionSet &Functions) {
  for (Function *F : Functions)
    if (isKernel(*F))
      inlineCalls(*F, [&](CallInst &Call) {
        return Functions.contains(Call.getCalledFunction());
      });
}

void eraseUnusedFunctions(Module &M) {
  for (bool Erased = true; std::exchange(Erased, false);)
    for (Function &F : make_early_inc_range(M))
      if (F.hasLocalLinkage() && !isKernel(F) && F.isDefTriviallyDead()) {
        F.eraseFromParent();
        Erased = true;
      }
}

} // namespace gpucc
