// Reduces the hard operations on integers that are wider than the target's to
// simple ones of the same width: division, conversion to and from floating
// point, and switch. Needs scalars. LegalizeIntegers then splits what is left.
//
// Leaves no other operation of those kinds on such an integer.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;

namespace gpucc {

namespace {

/// The fields of an IEEE format.
struct Format {
  explicit Format(Type *T)
      : Bits(T->getScalarSizeInBits()),
        FractionBits(APFloat::semanticsPrecision(T->getFltSemantics()) - 1),
        Bias(APFloat::semanticsMaxExponent(T->getFltSemantics())) {}
  unsigned Bits, FractionBits, Bias;
};

} // namespace

/// A double holds each half of an i64 exactly, so only their sum is rounded.
static Value *convertHalves(IRBuilder<> &B, Value *X, Type *To) {
  auto Half = [&](Value *V) {
    return B.CreateUIToFP(B.CreateTrunc(V, B.getInt32Ty()), To);
  };
  Value *High =
      B.CreateFMul(Half(B.CreateLShr(X, 32)), ConstantFP::get(To, 0x1p32));
  return B.CreateFAdd(High, Half(X));
}

/// Converts the top word of significant bits, and scales by a power of two. A
/// sticky bit stands for the rest, so that the value is rounded once, and
/// rightly.
static Value *toFloat(IRBuilder<> &B, Value *X, Type *To, bool Signed,
                      unsigned Widest) {
  unsigned WordBits = To->isDoubleTy() ? 64 : Widest;
  if (X->getType()->getIntegerBitWidth() < WordBits)
    X = B.CreateIntCast(X, B.getIntNTy(WordBits), Signed);
  Type *T = X->getType();
  Value *IsNegative = Signed ? B.CreateIsNeg(X) : B.getFalse();
  X = B.CreateSelect(IsNegative, B.CreateNeg(X), X);

  Value *Zeros =
      B.CreateTrunc(B.CreateBinaryIntrinsic(Intrinsic::ctlz, X, B.getFalse()),
                    B.getInt32Ty());
  Value *Excess = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, B.getInt32(T->getIntegerBitWidth() - WordBits),
      Zeros);
  Value *Shift = B.CreateZExt(Excess, T);
  Value *Top = B.CreateLShr(X, Shift);
  Value *Sticky = B.CreateICmpNE(B.CreateShl(Top, Shift), X);
  Value *Word = B.CreateTrunc(Top, B.getIntNTy(WordBits));
  Word = B.CreateOr(Word, B.CreateZExt(Sticky, Word->getType()));

  // An exponent that does not fit becomes that of infinity.
  Format F(To);
  Value *Exponent = B.CreateBinaryIntrinsic(
      Intrinsic::umin, B.CreateAdd(Excess, B.getInt32(F.Bias)),
      B.getInt32(2 * F.Bias + 1));
  Value *Scale = B.CreateBitCast(
      B.CreateShl(B.CreateZExtOrTrunc(Exponent, B.getIntNTy(F.Bits)),
                  F.FractionBits),
      To);
  Value *Result = B.CreateFMul(WordBits > Widest ? convertHalves(B, Word, To)
                                                 : B.CreateUIToFP(Word, To),
                               Scale);
  return B.CreateSelect(IsNegative, B.CreateFNeg(Result), Result);
}

/// Shifts the significand to where the exponent says.
static Value *fromFloat(IRBuilder<> &B, Value *X, Type *To) {
  Format F(X->getType());
  Value *Pattern = B.CreateBitCast(X, B.getIntNTy(F.Bits));
  Value *IsNegative = B.CreateIsNeg(Pattern);
  uint64_t One = uint64_t(1) << F.FractionBits;
  Value *Significand = B.CreateOr(B.CreateAnd(Pattern, One - 1), One);
  Value *Exponent = B.CreateZExtOrTrunc(
      B.CreateAnd(B.CreateLShr(Pattern, F.FractionBits), 2 * F.Bias + 1),
      B.getInt32Ty());

  Value *Unshifted = B.getInt32(F.Bias + F.FractionBits);
  Value *Down = B.CreateBinaryIntrinsic(
      Intrinsic::umin,
      B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Unshifted, Exponent),
      B.getInt32(F.Bits - 1));
  Value *Up = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Exponent, Unshifted);
  Value *Result = B.CreateZExtOrTrunc(
      B.CreateLShr(Significand, B.CreateZExtOrTrunc(Down, Pattern->getType())),
      To);
  Result = B.CreateShl(Result, B.CreateZExt(Up, To));
  return B.CreateSelect(IsNegative, B.CreateNeg(Result), Result);
}

/// Switches on the number of the matching case instead.
static void renumberCases(SwitchInst &Switch) {
  IRBuilder<> B(&Switch);
  Value *Number = B.getInt32(Switch.getNumCases());
  for (auto Case : Switch.cases()) {
    ConstantInt *Index = B.getInt32(Case.getCaseIndex());
    Number = B.CreateSelect(
        B.CreateICmpEQ(Switch.getCondition(), Case.getCaseValue()), Index,
        Number);
    Case.setValue(Index);
  }
  Switch.setCondition(Number);
}

PreservedAnalyses ExpandWideOperationsPass::run(Module &M,
                                                ModuleAnalysisManager &) {
  unsigned Widest = widestInteger(M.getDataLayout());
  auto IsWide = [&](const Value *V) {
    return V->getType()->isIntegerTy() &&
           V->getType()->getIntegerBitWidth() > Widest;
  };
  for (Instruction *I : instructionsOf(M)) {
    if (!I->getNumOperands() || (!IsWide(I) && !IsWide(I->getOperand(0))))
      continue;
    IRBuilder<> B(I);
    Value *X = I->getOperand(0);
    switch (I->getOpcode()) {
    case Instruction::SDiv:
    case Instruction::UDiv:
      expandDivision(cast<BinaryOperator>(I));
      break;
    case Instruction::SRem:
    case Instruction::URem:
      expandRemainder(cast<BinaryOperator>(I));
      break;
    case Instruction::SIToFP:
    case Instruction::UIToFP:
      replaceAndErase(*I,
                      toFloat(B, X, I->getType(), isa<SIToFPInst>(I), Widest));
      break;
    case Instruction::FPToSI:
    case Instruction::FPToUI:
      if (X->getType()->getScalarSizeInBits() <= 64)
        replaceAndErase(*I, fromFloat(B, X, I->getType()));
      break;
    case Instruction::Switch:
      renumberCases(*cast<SwitchInst>(I));
      break;
    default:
      break;
    }
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
