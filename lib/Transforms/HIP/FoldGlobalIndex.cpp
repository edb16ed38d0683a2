// Turns blockIdx.x * blockDim.x + threadIdx.x into get_global_id(0), which the
// HIP runtime never gives an offset. A runtime on a CPU knows that this counts
// up in steps of one, and cannot tell that of the 32-bit formula.
//
// Needs the library inlined. Leaves the old sum unused.

#include "Internal.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc::hip {

/// The call that \p V truncates, if it is to \p Name.
static CallInst *query(Value *V, StringRef Name) {
  Value *Call = nullptr;
  return match(V, m_Trunc(m_Value(Call))) && calleeName(*Call) == Name
             ? cast<CallInst>(Call)
             : nullptr;
}

static bool fold(Instruction &Product) {
  for (unsigned Side : {0, 1}) {
    CallInst *Block = query(Product.getOperand(Side), BlockIndex);
    CallInst *Size = query(Product.getOperand(1 - Side), BlockSize);
    if (!Block || !Size || Block->getArgOperand(0) != Size->getArgOperand(0))
      continue;
    for (User *Sum : Product.users()) {
      Value *Other = nullptr;
      CallInst *Thread =
          match(Sum, m_c_Add(m_Specific(&Product), m_Value(Other)))
              ? query(Other, LocalIndex)
              : nullptr;
      if (!Thread || Thread->getArgOperand(0) != Block->getArgOperand(0))
        continue;
      IRBuilder<> B(cast<Instruction>(Sum));
      CallInst *Index = callLibraryFunction(B, GlobalIndex, Thread->getType(),
                                            Thread->getArgOperand(0));
      Index->getCalledFunction()->setAttributes(
          Thread->getCalledFunction()->getAttributes());
      Sum->replaceAllUsesWith(B.CreateTrunc(Index, Sum->getType()));
      return true;
    }
  }
  return false;
}

PreservedAnalyses FoldGlobalIndexPass::run(Function &F,
                                           FunctionAnalysisManager &) {
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (I.getOpcode() == Instruction::Mul)
      Changed |= fold(I);
  if (!Changed)
    return PreservedAnalyses::all();
  PreservedAnalyses Kept;
  Kept.preserveSet<CFGAnalyses>();
  return Kept;
}

} // namespace gpucc::hip
