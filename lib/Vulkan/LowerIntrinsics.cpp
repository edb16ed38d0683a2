// Turns the intrinsics that the optimiser and ExpandIntrinsics leave into
// primitives and plain arithmetic.
//
// Needs to come after the last InstCombine. Leaves none.

#include "Shader.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/IntrinsicInst.h"
#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;

namespace gpucc::vulkan {

/// Those that are exact, or that promise no more than GLSL does.
static constexpr std::pair<Intrinsic::ID, GLSLstd450> InGLSL[] = {
    {Intrinsic::abs, GLSLstd450SAbs},
    {Intrinsic::smin, GLSLstd450SMin},
    {Intrinsic::smax, GLSLstd450SMax},
    {Intrinsic::umin, GLSLstd450UMin},
    {Intrinsic::umax, GLSLstd450UMax},
    {Intrinsic::fabs, GLSLstd450FAbs},
    {Intrinsic::floor, GLSLstd450Floor},
    {Intrinsic::ceil, GLSLstd450Ceil},
    {Intrinsic::trunc, GLSLstd450Trunc},
    {Intrinsic::rint, GLSLstd450RoundEven},
    {Intrinsic::nearbyint, GLSLstd450RoundEven},
    {Intrinsic::roundeven, GLSLstd450RoundEven},
    {Intrinsic::minnum, GLSLstd450NMin},
    {Intrinsic::maxnum, GLSLstd450NMax},
    {Intrinsic::fmuladd, GLSLstd450Fma}};

/// Vulkan counts bits only in 32-bit integers.
static Value *countBits(Shader &S, IRBuilder<> &B, Intrinsic::ID Kind,
                        Value *X) {
  Type *T = X->getType(), *Word = B.getInt32Ty();
  unsigned Bits = T->getIntegerBitWidth();
  if (Bits == 64) {
    Value *Low = countBits(S, B, Kind, B.CreateTrunc(X, Word));
    Value *High =
        countBits(S, B, Kind, B.CreateTrunc(B.CreateLShr(X, 32), Word));
    Value *Count = B.CreateAdd(Low, High);
    if (Value *Near = Kind == Intrinsic::ctlz ? High : Low;
        Kind != Intrinsic::ctpop)
      Count = B.CreateSelect(B.CreateICmpEQ(Near, B.getInt32(32)), Count, Near);
    return B.CreateZExt(Count, T);
  }
  X = B.CreateZExt(X, Word);
  // Both searches give -1 for zero.
  Value *Count = Kind == Intrinsic::ctpop
                     ? S.call(B, {Op::OpBitCount}, Effects::None, Word, X)
                 : Kind == Intrinsic::ctlz
                     ? B.CreateSub(B.getInt32(Bits - 1),
                                   S.callGLSL(B, GLSLstd450FindUMsb, X))
                     : S.callGLSL(B, GLSLstd450UMin,
                                  {S.callGLSL(B, GLSLstd450FindILsb, X),
                                   B.getInt32(Bits)});
  return B.CreateTrunc(Count, T);
}

static Value *saturate(IRBuilder<> &B, const SaturatingInst &Op, Value *X,
                       Value *Y) {
  Type *T = X->getType();
  unsigned Bits = T->getIntegerBitWidth();
  bool IsSum = Op.getBinaryOp() == Instruction::Add;
  Value *Result = B.CreateBinOp(Op.getBinaryOp(), X, Y);
  if (!Op.isSigned())
    return B.CreateSelect(B.CreateICmpULT(IsSum ? Result : X, Y),
                          ConstantInt::getSigned(T, IsSum ? -1 : 0), Result);
  // It has overflowed if its sign is not X's, where that of Y's effect is.
  Value *Agree = B.CreateXor(X, IsSum ? B.CreateNot(Y) : Y);
  Value *Overflow = B.CreateIsNeg(B.CreateAnd(Agree, B.CreateXor(X, Result)));
  Value *Limit =
      B.CreateXor(B.CreateAShr(X, Bits - 1), APInt::getSignedMaxValue(Bits));
  return B.CreateSelect(Overflow, Limit, Result);
}

/// The sign is in the last word, which keeps a double clear of 64-bit integers.
static Value *copySign(IRBuilder<> &B, Value *X, Value *Y) {
  unsigned Bits = X->getType()->getScalarSizeInBits(),
           WordBits = std::min(Bits, 32U);
  Type *Words = FixedVectorType::get(B.getIntNTy(WordBits), Bits / WordBits);
  uint64_t Last = Bits / WordBits - 1;
  Value *Parts = B.CreateBitCast(X, Words);
  Value *Size = B.CreateAnd(B.CreateExtractElement(Parts, Last),
                            APInt::getSignedMaxValue(WordBits));
  Value *Sign =
      B.CreateAnd(B.CreateExtractElement(B.CreateBitCast(Y, Words), Last),
                  APInt::getSignMask(WordBits));
  return B.CreateBitCast(
      B.CreateInsertElement(Parts, B.CreateOr(Size, Sign), Last), X->getType());
}

/// Mesa's lavapipe gets Trunc and RoundEven of a double wrong.
static Value *roundDouble(Shader &S, IRBuilder<> &B, GLSLstd450 How, Value *X) {
  Value *Size = S.callGLSL(B, GLSLstd450FAbs, X);
  if (How == GLSLstd450Trunc)
    return copySign(B, S.callGLSL(B, GLSLstd450Floor, Size), X);
  // From here on a double has no fraction.
  Constant *Whole = ConstantFP::get(X->getType(), 0x1p52);
  Value *Rounded = B.CreateFSub(B.CreateFAdd(Size, Whole), Whole);
  return B.CreateSelect(B.CreateFCmpOLT(Size, Whole), copySign(B, Rounded, X),
                        X);
}

/// Returns null for an intrinsic that Vulkan lacks.
static Value *lowerLane(Shader &S, IRBuilder<> &B, const IntrinsicInst &Call,
                        MutableArrayRef<Value *> X) {
  Intrinsic::ID Kind = Call.getIntrinsicID();
  if (const auto *Op = dyn_cast<SaturatingInst>(&Call))
    return saturate(B, *Op, X[0], X[1]);
  if (Kind == Intrinsic::copysign)
    return copySign(B, X[0], X[1]);
  if (is_contained({Intrinsic::ctpop, Intrinsic::ctlz, Intrinsic::cttz}, Kind))
    return countBits(S, B, Kind, X[0]);
  const auto *Row = find_if(InGLSL, [&](auto &R) { return R.first == Kind; });
  if (Row == std::end(InGLSL))
    return nullptr;
  if (Kind == Intrinsic::abs)
    X = X.take_front();
  Type *T = X[0]->getType();
  if (T->isDoubleTy() &&
      is_contained({GLSLstd450Trunc, GLSLstd450RoundEven}, Row->second))
    return roundDouble(S, B, Row->second, X[0]);
  if (T->isIntegerTy() && T->getIntegerBitWidth() < 32)
    for (Value *&Narrow : X)
      Narrow =
          B.CreateIntCast(Narrow, B.getInt32Ty(),
                          Kind != Intrinsic::umin && Kind != Intrinsic::umax);
  return B.CreateTrunc(S.callGLSL(B, Row->second, X), T);
}

static void lowerIntrinsics(Shader &S, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      continue;
    if (Call->isAssumeLikeIntrinsic() && Call->use_empty()) {
      Call->eraseFromParent();
      continue;
    }
    IRBuilder<> B(Call);
    if (Call->getIntrinsicID() == Intrinsic::fmuladd)
      B.setFastMathFlags(Call->getFastMathFlags());
    bool IsLowered = !Call->getType()->isVoidTy();
    Value *Result =
        !IsLowered
            ? nullptr
            : forEachLane(B, PoisonValue::get(Call->getType()),
                          [&](Value *Unset, unsigned Lane) {
                            SmallVector<Value *, 3> Lanes;
                            for (Value *Argument : Call->args())
                              Lanes.push_back(
                                  Argument->getType()->isVectorTy()
                                      ? B.CreateExtractElement(Argument, Lane)
                                      : Argument);
                            Value *One = lowerLane(S, B, *Call, Lanes);
                            IsLowered = One;
                            return One ? One : Unset;
                          });
    if (IsLowered)
      replaceAndErase(*Call, Result);
    else
      S.Diags.error(*Call,
                    "Vulkan has no equivalent of " +
                        quotedName(Call->getCalledFunction()->getName()));
  }
}

PreservedAnalyses LowerIntrinsicsPass::run(Module &M, ModuleAnalysisManager &) {
  return forEachDefinition(M, [&](Function &F) { lowerIntrinsics(S, F); });
}

} // namespace gpucc::vulkan
