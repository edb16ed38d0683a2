// HIP lets any product be fused with a sum, and leaves that to the back end.
// SPIR-V loses the permission, so it is used here.
//
// Needs the optimiser to have run. Leaves calls of llvm.fmuladd.

#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

static void fuse(BinaryOperator &Sum) {
  for (unsigned Side : {0, 1}) {
    auto *Product = dyn_cast<BinaryOperator>(Sum.getOperand(Side));
    if (!Product || Product->getOpcode() != Instruction::FMul ||
        !Product->hasAllowContract() || !Product->hasOneUse() ||
        Product->getParent() != Sum.getParent())
      continue;
    IRBuilder<> B(&Sum);
    Value *Factor = Product->getOperand(0), *Term = Sum.getOperand(1 - Side);
    if (Sum.getOpcode() == Instruction::FSub)
      (Side ? Factor : Term) = B.CreateFNeg(Side ? Factor : Term);
    replaceAndErase(
        Sum, B.CreateIntrinsic(Intrinsic::fmuladd, Sum.getType(),
                               {Factor, Product->getOperand(1), Term}, &Sum));
    Product->eraseFromParent();
    return;
  }
}

PreservedAnalyses FuseMultiplyAddsPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (is_contained({Instruction::FAdd, Instruction::FSub}, I.getOpcode()) &&
          I.hasAllowContract())
        fuse(cast<BinaryOperator>(I));
  return PreservedAnalyses::none();
}

} // namespace gpucc
