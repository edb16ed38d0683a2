#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/Passes.h"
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

void inlineCalls(Function &F, function_ref<bool(CallInst &)> Wanted) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  // From the end, so that each call has little of its block left to move.
  while (!Calls.empty()) {
    auto *Call = dyn_cast<CallInst>(Calls.pop_back_val());
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    InlineFunctionInfo Info;
    if (Callee && !Callee->isDeclaration() && Wanted(*Call) &&
        InlineFunction(*Call, Info, false, nullptr, /*InsertLifetime=*/false)
            .isSuccess())
      append_range(Calls, Info.InlinedCallSites);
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
