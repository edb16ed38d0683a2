// LLVM obeys any count in `#pragma unroll`, until memory runs out.
//
// Needs to come before the optimiser. Leaves no count above 1,024.

#include "gpucc/Transforms/Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {

PreservedAnalyses CapUnrollCountsPass::run(Module &M, ModuleAnalysisManager &) {
  constexpr unsigned MaxCount = 1024;
  for (Function &F : M)
    for (BasicBlock &B : F) {
      MDNode *Loop = B.getTerminator()->getMetadata(LLVMContext::MD_loop);
      MDNode *Hint = findOptionMDForLoopID(Loop, "llvm.loop.unroll.count");
      if (!Hint || Hint->getNumOperands() != 2)
        continue;
      auto *Count = mdconst::dyn_extract<ConstantInt>(Hint->getOperand(1));
      if (Count && Count->getValue().ugt(MaxCount))
        Hint->replaceOperandWith(1, ConstantAsMetadata::get(ConstantInt::get(
                                        Count->getType(), MaxCount)));
    }
  return PreservedAnalyses::all();
}

} // namespace gpucc
