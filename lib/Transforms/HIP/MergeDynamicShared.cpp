// Starts all `extern __shared__` arrays at one address.
//
// Needs them named only in kernels. Leaves them unused, and calls of
// primitive::Shared.

#include "Internal.h"
#include "gpucc/Transforms/Alignment.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace gpucc::hip {

PreservedAnalyses MergeDynamicSharedPass::run(Module &M,
                                              ModuleAnalysisManager &) {
  Align Wanted;
  for (GlobalVariable &Variable :
       make_filter_range(M.globals(), isDynamicShared))
    Wanted = std::max(Wanted, Variable.getAlign().valueOrOne());
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    if (!isDynamicShared(Variable))
      continue;
    convertUsersOfConstantsToInstructions(&Variable);
    for (Use &U : make_early_inc_range(Variable.uses()))
      if (auto *I = dyn_cast<Instruction>(U.getUser())) {
        BasicBlock &Entry = I->getFunction()->front();
        IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
        Value *Start =
            callLibraryFunction(B, primitive::Shared, Variable.getType());
        U.set(isOverAligned(Wanted)
                  ? alignUp(Start, Wanted, *B.GetInsertPoint())
                  : Start);
      }
  }
  P.SharedPadding = isOverAligned(Wanted) ? Wanted.value() : 0;
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
