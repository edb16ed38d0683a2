// Treats i1 as SPIR-V treats bool: as a truth value, not a number.
//
// A bool has no arithmetic, no order and no size in memory, so those operations
// are done on integers. Before SPIR-V 1.4 a select between vectors needs a
// vector of conditions, and one between aggregates does not exist.
//
// Needs integers of odd widths gone. Leaves i1 in logical operations, equality,
// selects, phis and extensions.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

static Value *widen(IRBuilder<> &B, Value *V, bool Signed) {
  return B.CreateIntCast(V, V->getType()->getWithNewBitWidth(32), Signed);
}

static Value *selectByMember(IRBuilder<> &B, Value *Condition, Value *X,
                             Value *Y) {
  Type *T = X->getType();
  if (auto *Vector = dyn_cast<VectorType>(T))
    Condition = B.CreateVectorSplat(Vector->getElementCount(), Condition);
  if (!T->isAggregateType())
    return B.CreateSelect(Condition, X, Y);
  uint64_t Count =
      T->isArrayTy() ? T->getArrayNumElements() : T->getStructNumElements();
  Value *Result = PoisonValue::get(T);
  for (unsigned I = 0; I < Count; ++I) {
    Value *Left = B.CreateExtractValue(X, I),
          *Right = B.CreateExtractValue(Y, I);
    Result = B.CreateInsertValue(Result,
                                 selectByMember(B, Condition, Left, Right), I);
  }
  return Result;
}

/// On one bit, the only defined divisor is 1 and the only defined shift is 0.
static Value *asLogic(IRBuilder<> &B, BinaryOperator &Op) {
  Value *X = Op.getOperand(0), *Y = Op.getOperand(1);
  switch (Op.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
    return B.CreateXor(X, Y);
  case Instruction::Mul:
    return B.CreateAnd(X, Y);
  case Instruction::URem:
  case Instruction::SRem:
    return Constant::getNullValue(Op.getType());
  default:
    return X;
  }
}

static void legalize(Instruction &I) {
  if (!I.getNumOperands())
    return;
  Value *X = I.getOperand(0);
  Type *T = I.getType();
  if (!isBoolean(T) && !isBoolean(X->getType()) && !isa<GetElementPtrInst>(I))
    return;

  IRBuilder<> B(&I);
  if (isa<SelectInst>(I)) {
    if (T->isAggregateType() || T->isVectorTy() != X->getType()->isVectorTy())
      replaceAndErase(I,
                      selectByMember(B, X, I.getOperand(1), I.getOperand(2)));
  } else if (auto *Op = dyn_cast<BinaryOperator>(&I)) {
    if (!Op->isBitwiseLogicOp())
      replaceAndErase(I, asLogic(B, *Op));
  } else if (auto *Compare = dyn_cast<ICmpInst>(&I)) {
    if (isBoolean(X->getType()) && !Compare->isEquality())
      for (Use &Operand : I.operands())
        Operand = widen(B, Operand, Compare->isSigned());
  } else if (isa<SIToFPInst, IntToPtrInst>(I)) {
    I.setOperand(0, widen(B, X, isa<SIToFPInst>(I)));
  } else if (isa<FPToSIInst, FPToUIInst, PtrToIntInst>(I)) {
    Value *Wide = B.CreateCast(cast<CastInst>(I).getOpcode(), X,
                               T->getWithNewBitWidth(32));
    replaceAndErase(I, B.CreateTrunc(Wide, T));
  } else if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Value *Byte = B.CreateAlignedLoad(B.getInt8Ty(), X, Load->getAlign(),
                                      Load->isVolatile());
    replaceAndErase(I, B.CreateTrunc(Byte, T));
  } else if (isa<StoreInst>(I)) {
    I.setOperand(0, B.CreateZExt(X, B.getInt8Ty()));
  } else if (isa<GetElementPtrInst>(I)) {
    for (Use &Index : I.operands())
      if (isBoolean(Index->getType()))
        Index = widen(B, Index, /*Signed=*/true);
  } else if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Switch->setCondition(widen(B, X, /*Signed=*/false));
    for (auto Case : Switch->cases())
      Case.setValue(B.getInt32(Case.getCaseValue()->getZExtValue()));
  }
}

PreservedAnalyses LegalizeBooleansPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  for (Instruction *I : instructionsOf(M))
    legalize(*I);
  return PreservedAnalyses::none();
}

} // namespace gpucc
