// Expands the intrinsics that the translator lacks, or gets wrong, or has only
// for the usual integer widths.
//
// The expansions hold for any width and vector shape, and may use other
// intrinsics, which are expanded in turn.
//
// Needs nothing. Leaves the intrinsics that map to one SPIR-V instruction, and
// on odd widths only ctlz, cttz and ctpop.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The translator makes a memset into a copy from a constant of that size.
constexpr uint64_t MaxMemSetAsCopy = 1024;

class Expander {
public:
  Expander(IntrinsicInst &Call, std::vector<IntrinsicInst *> &Worklist)
      : Call(Call), T(Call.getArgOperand(0)->getType()),
        Bits(T->getScalarSizeInBits()), X(Call.getArgOperand(0)),
        Y(Call.arg_size() > 1 ? Call.getArgOperand(1) : nullptr),
        B(Call.getContext(), ConstantFolder(),
          IRBuilderCallbackInserter([&Worklist](Instruction *I) {
            if (auto *New = dyn_cast<IntrinsicInst>(I))
              Worklist.push_back(New);
          })) {
    B.SetInsertPoint(&Call);
  }

  void run();

private:
  Value *expand();
  Value *expandIfOddWidth();
  Constant *constant(uint64_t N) const { return ConstantInt::get(T, N); }
  Value *reverse(unsigned GroupBits);
  Value *funnelShift(bool Left);
  Value *threeWayCompare(bool Signed);
  std::pair<Value *, Value *> withOverflow(BinaryOpIntrinsic &Op);
  Value *saturate(SaturatingInst &Op);
  Value *saturatingConversion(bool Signed);
  Value *reduce();
  Value *propagatingMinMax(bool Max);
  Value *isInClass(FPClassTest Test);
  Value *byBuiltin(StringRef Name, Value *Second = nullptr);
  Value *splitExponent();
  void replacePair(Value *First, Value *Second);

  IntrinsicInst &Call;
  Type *T;
  unsigned Bits;
  Value *X, *Y;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> B;
};

} // namespace

/// Reverses the order of the groups of \p GroupBits bits.
Value *Expander::reverse(unsigned GroupBits) {
  Value *Result = X;
  if (isPowerOf2_32(Bits)) {
    for (unsigned Half = GroupBits; Half < Bits; Half *= 2) {
      Constant *Low = ConstantInt::get(
          T, APInt::getSplat(Bits, APInt::getLowBitsSet(2 * Half, Half)));
      Value *Up = B.CreateShl(B.CreateAnd(Result, Low), Half);
      Result = B.CreateOr(Up, B.CreateAnd(B.CreateLShr(Result, Half), Low));
    }
    return Result;
  }
  unsigned WideBits = PowerOf2Ceil(Bits);
  Result = B.CreateUnaryIntrinsic(
      Call.getIntrinsicID(), B.CreateZExt(X, T->getWithNewBitWidth(WideBits)));
  return B.CreateTrunc(B.CreateLShr(Result, WideBits - Bits), T);
}

Value *Expander::funnelShift(bool Left) {
  if (Bits == 1)
    return Left ? X : Y;
  Value *Amount = B.CreateURem(Call.getArgOperand(2), constant(Bits));
  // The other half moves in two steps, as a shift by the full width is poison.
  Value *Rest = B.CreateSub(constant(Bits - 1), Amount);
  Value *High =
      Left ? B.CreateShl(X, Amount) : B.CreateShl(B.CreateShl(X, 1), Rest);
  Value *Low =
      Left ? B.CreateLShr(B.CreateLShr(Y, 1), Rest) : B.CreateLShr(Y, Amount);
  return B.CreateOr(High, Low);
}

Value *Expander::threeWayCompare(bool Signed) {
  CmpInst::Predicate Less = Signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
  Value *Above = B.CreateZExt(B.CreateICmp(Less, Y, X), Call.getType());
  return B.CreateSub(Above,
                     B.CreateZExt(B.CreateICmp(Less, X, Y), Call.getType()));
}

std::pair<Value *, Value *> Expander::withOverflow(BinaryOpIntrinsic &Op) {
  Instruction::BinaryOps Opcode = Op.getBinaryOp();
  Value *Result = B.CreateBinOp(Opcode, X, Y);
  if (Opcode == Instruction::Mul) {
    auto Widen = [&](Value *V) {
      return B.CreateIntCast(V, T->getWithNewBitWidth(2 * Bits), Op.isSigned());
    };
    Value *WideX = Widen(X);
    Value *Exact = B.CreateMul(WideX, Widen(Y));
    return {Result, B.CreateICmpNE(Exact, Widen(Result))};
  }
  bool IsAdd = Opcode == Instruction::Add;
  if (!Op.isSigned())
    return {Result, IsAdd ? B.CreateICmpULT(Result, X) : B.CreateICmpULT(X, Y)};
  // Without overflow, the result is below X exactly when Y points downwards.
  Value *Downwards =
      IsAdd ? B.CreateICmpSLT(Y, constant(0)) : B.CreateICmpSGT(Y, constant(0));
  return {Result, B.CreateXor(Downwards, B.CreateICmpSLT(Result, X))};
}

Value *Expander::saturate(SaturatingInst &Op) {
  auto [Result, Overflow] = withOverflow(Op);
  Value *Limit = Op.getBinaryOp() == Instruction::Add
                     ? Constant::getAllOnesValue(T)
                     : constant(0);
  if (Op.isSigned())
    Limit = B.CreateSelect(B.CreateIsNeg(X),
                           ConstantInt::get(T, APInt::getSignedMinValue(Bits)),
                           ConstantInt::get(T, APInt::getSignedMaxValue(Bits)));
  return B.CreateSelect(Overflow, Limit, Result);
}

Value *Expander::saturatingConversion(bool Signed) {
  Type *To = Call.getType();
  unsigned ToBits = To->getScalarSizeInBits();
  Value *Result = Signed ? B.CreateFPToSI(X, To) : B.CreateFPToUI(X, To);
  auto Clamp = [&](CmpInst::Predicate Beyond, const APInt &Limit) {
    APFloat Bound(T->getScalarType()->getFltSemantics());
    Bound.convertFromAPInt(Limit, Signed, APFloat::rmTowardZero);
    Result = B.CreateSelect(B.CreateFCmp(Beyond, X, ConstantFP::get(T, Bound)),
                            ConstantInt::get(To, Limit), Result);
  };
  Clamp(CmpInst::FCMP_OLT,
        Signed ? APInt::getSignedMinValue(ToBits) : APInt::getMinValue(ToBits));
  Clamp(CmpInst::FCMP_OGT,
        Signed ? APInt::getSignedMaxValue(ToBits) : APInt::getMaxValue(ToBits));
  return B.CreateSelect(B.CreateFCmpUNO(X, X), Constant::getNullValue(To),
                        Result);
}

Value *Expander::reduce() {
  Intrinsic::ID ID = Call.getIntrinsicID();
  unsigned Opcode = getArithmeticReductionInstruction(ID);
  // The floating sum and product begin with a start value.
  Value *Vector = Y ? Y : X, *Result = Y ? X : nullptr;
  unsigned Lanes = cast<FixedVectorType>(Vector->getType())->getNumElements();
  for (unsigned I = 0; I < Lanes; ++I) {
    Value *Lane = B.CreateExtractElement(Vector, I);
    if (!Result)
      Result = Lane;
    else if (Instruction::isBinaryOp(Opcode))
      Result = B.CreateBinOp(Instruction::BinaryOps(Opcode), Result, Lane);
    else
      Result = B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID),
                                       Result, Lane);
  }
  return Result;
}

/// Unlike fmin and fmax, these return a NaN, and order the two zeros.
Value *Expander::propagatingMinMax(bool Max) {
  Type *Integer = T->getWithNewType(B.getIntNTy(Bits));
  Value *XIsNegative = B.CreateIsNeg(B.CreateBitCast(X, Integer));
  Value *XIsLess =
      B.CreateSelect(B.CreateFCmpOEQ(X, Y), XIsNegative, B.CreateFCmpOLT(X, Y));
  Value *Ordered = B.CreateSelect(XIsLess, Max ? Y : X, Max ? X : Y);
  return B.CreateSelect(B.CreateFCmpUNO(X, Y), ConstantFP::getQNaN(T), Ordered);
}

/// Within one sign, each class is a range of bit patterns.
Value *Expander::isInClass(FPClassTest Test) {
  const fltSemantics &Format = T->getScalarType()->getFltSemantics();
  APInt Zero(Bits, 0), Sign = APInt::getSignMask(Bits);
  APInt Normal = APFloat::getSmallestNormalized(Format).bitcastToAPInt();
  APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  APInt Quiet = APFloat::getQNaN(Format).bitcastToAPInt();
  const struct {
    FPClassTest Positive, Negative;
    APInt Begin, End;
  } Classes[] = {{fcPosZero, fcNegZero, Zero, Zero + 1},
                 {fcPosSubnormal, fcNegSubnormal, Zero + 1, Normal},
                 {fcPosNormal, fcNegNormal, Normal, Infinity},
                 {fcPosInf, fcNegInf, Infinity, Infinity + 1},
                 {fcSNan, fcSNan, Infinity + 1, Quiet},
                 {fcQNan, fcQNan, Quiet, Sign}};

  Type *Integer = T->getWithNewType(B.getIntNTy(Bits));
  Value *Pattern = B.CreateBitCast(X, Integer);
  Value *Result = nullptr;
  for (const auto &Class : Classes) {
    bool Positive = Test & Class.Positive, Negative = Test & Class.Negative;
    if (!Positive && !Negative)
      continue;
    Value *Key = Positive && Negative ? B.CreateAnd(Pattern, ~Sign) : Pattern;
    APInt Begin = Positive ? Class.Begin : Class.Begin | Sign;
    Value *Inside =
        B.CreateICmpULT(B.CreateSub(Key, ConstantInt::get(Integer, Begin)),
                        ConstantInt::get(Integer, Class.End - Class.Begin));
    Result = Result ? B.CreateOr(Result, Inside) : Inside;
  }
  return Result ? Result : ConstantInt::getFalse(Call.getType());
}

/// Calls the OpenCL function \p Name on each lane of X and \p Second.
Value *Expander::byBuiltin(StringRef Name, Value *Second) {
  return forEachLane(B, X, [&](Value *Lane, unsigned Index) {
    if (!Second)
      return callBuiltin(B, Name, Lane);
    bool IsVector = Second->getType()->isVectorTy();
    return callBuiltin(
        B, Name,
        {Lane, IsVector ? B.CreateExtractElement(Second, Index) : Second});
  });
}

/// The exponent that frexp returns: one more than logb, or 0 where logb is not
/// finite.
Value *Expander::splitExponent() {
  Value *Log = byBuiltin("logb");
  Value *IsFinite = B.CreateFCmpOLT(
      B.CreateUnaryIntrinsic(Intrinsic::fabs, Log), ConstantFP::getInfinity(T));
  return B.CreateFPToSI(B.CreateSelect(IsFinite,
                                       B.CreateFAdd(Log, ConstantFP::get(T, 1)),
                                       ConstantFP::getZero(T)),
                        T->getWithNewType(B.getInt32Ty()));
}

/// Replaces a call that returns two values, if possible without a struct, whose
/// members could be of types that SPIR-V lacks.
void Expander::replacePair(Value *First, Value *Second) {
  for (User *U : make_early_inc_range(Call.users()))
    if (auto *Extract = dyn_cast<ExtractValueInst>(U))
      replaceAndErase(*Extract, Extract->getIndices()[0] ? Second : First);
  Value *Pair = PoisonValue::get(Call.getType());
  if (!Call.use_empty())
    Pair = B.CreateInsertValue(B.CreateInsertValue(Pair, First, 0), Second, 1);
  replaceAndErase(Call, Pair);
}

Value *Expander::expandIfOddWidth() {
  if (!isOddInteger(T->getScalarType(), widestInteger(Call.getDataLayout())) &&
      !isBoolean(T))
    return nullptr;
  if (Call.getIntrinsicID() == Intrinsic::expect)
    return X;
  if (auto *Op = dyn_cast<MinMaxIntrinsic>(&Call))
    return B.CreateSelect(B.CreateICmp(Op->getPredicate(), X, Y), X, Y);
  if (auto *Op = dyn_cast<SaturatingInst>(&Call))
    return saturate(*Op);
  if (Call.getIntrinsicID() != Intrinsic::abs)
    return nullptr;
  Value *Negated = B.CreateNeg(X);
  return B.CreateSelect(B.CreateIsNeg(X), Negated, X);
}

/// Returns the value that replaces the call, or null if the call can stay.
Value *Expander::expand() {
  auto AsInt = [&](Value *V) {
    return B.CreateSExtOrTrunc(V, V->getType()->getWithNewBitWidth(32));
  };
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::bswap:
    return reverse(8);
  case Intrinsic::bitreverse:
    return reverse(1);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnelShift(ID == Intrinsic::fshl);
  case Intrinsic::scmp:
  case Intrinsic::ucmp:
    return threeWayCompare(ID == Intrinsic::scmp);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return saturatingConversion(ID == Intrinsic::fptosi_sat);
  case Intrinsic::maximum:
  case Intrinsic::minimum:
    return propagatingMinMax(ID == Intrinsic::maximum);
  case Intrinsic::is_fpclass:
    return isInClass(FPClassTest(cast<ConstantInt>(Y)->getZExtValue()));
  case Intrinsic::canonicalize:
    return B.CreateFMul(X, ConstantFP::get(T, 1));
  case Intrinsic::ldexp:
    return byBuiltin("ldexp", AsInt(Y));
  case Intrinsic::powi:
    return byBuiltin("pown", AsInt(Y));
  case Intrinsic::exp10:
    return byBuiltin("exp10");
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return B.CreateFPToSI(B.CreateUnaryIntrinsic(Intrinsic::rint, X),
                          Call.getType());
  case Intrinsic::lround:
  case Intrinsic::llround:
    return B.CreateFPToSI(B.CreateUnaryIntrinsic(Intrinsic::round, X),
                          Call.getType());
  case Intrinsic::ptrmask: {
    Value *Excess =
        B.CreateAnd(B.CreateNot(Y), B.CreatePtrToInt(X, Y->getType()));
    return B.CreatePtrAdd(X, B.CreateNeg(Excess));
  }
  case Intrinsic::is_constant:
    return B.getFalse();
  case Intrinsic::objectsize:
    return ConstantInt::getSigned(Call.getType(),
                                  cast<ConstantInt>(Y)->isOne() ? 0 : -1);
  default:
    if (Call.getCalledFunction()->getName().starts_with("llvm.vector.reduce."))
      return reduce();
    return expandIfOddWidth();
  }
}

void Expander::run() {
  if (auto *Op = dyn_cast<WithOverflowInst>(&Call)) {
    auto [Result, Overflow] = withOverflow(*Op);
    replacePair(Result, Overflow);
  } else if (Call.getIntrinsicID() == Intrinsic::frexp) {
    Value *Exponent = splitExponent();
    Value *Fraction = byBuiltin("ldexp", B.CreateNeg(Exponent));
    replacePair(Fraction, B.CreateSExtOrTrunc(
                              Exponent, Call.getType()->getContainedType(1)));
  } else if (Value *Result = expand()) {
    replaceAndErase(Call, Result);
  }
}

/// The optimiser gives the copies that it makes a 64-bit length on any target.
static void narrowLength(MemIntrinsic &Call) {
  Type *Size = Call.getDataLayout().getIndexType(Call.getRawDest()->getType());
  if (Call.getLength()->getType()->getIntegerBitWidth() <=
      Size->getIntegerBitWidth())
    return;
  Call.getLengthUse() = IRBuilder<>(&Call).CreateTrunc(Call.getLength(), Size);
  SmallVector<Type *, 3> Types = {Call.getRawDest()->getType()};
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call))
    Types.push_back(Copy->getRawSource()->getType());
  Types.push_back(Size);
  Call.setCalledFunction(Intrinsic::getDeclaration(
      Call.getModule(), Call.getIntrinsicID(), Types));
}

static void expandMemoryIntrinsic(MemIntrinsic &Call) {
  narrowLength(Call);
  auto *Length = dyn_cast<ConstantInt>(Call.getLength());
  // SPIR-V forbids a constant size of zero.
  bool Done = Length && Length->isZero();
  if (auto *Move = dyn_cast<MemMoveInst>(&Call); Move && !Done) {
    TargetTransformInfo Costs(Call.getModule()->getDataLayout());
    unsigned To = Move->getDestAddressSpace();
    unsigned From = Move->getSourceAddressSpace();
    IRBuilder<> B(Move);
    if (To != From && To != GenericSpace && From != GenericSpace) {
      // Different address spaces cannot overlap.
      B.CreateMemCpy(Move->getRawDest(), Move->getDestAlign(),
                     Move->getRawSource(), Move->getSourceAlign(),
                     Move->getLength(), Move->isVolatile());
      Done = true;
    } else {
      Type *Common = To == From ? B.getPtrTy(To) : B.getPtrTy(GenericSpace);
      for (unsigned I : {0, 1})
        Move->setArgOperand(
            I, B.CreateAddrSpaceCast(Move->getArgOperand(I), Common));
      Done = expandMemMoveAsLoop(Move, Costs);
    }
  } else if (auto *Set = dyn_cast<MemSetInst>(&Call); Set && !Done) {
    Done = !Length || Length->getZExtValue() > MaxMemSetAsCopy ||
           !isa<ConstantInt>(Set->getValue()) || isa<MemSetInlineInst>(Set);
    if (Done)
      expandMemSetAsLoop(Set);
  } else if (isa<MemCpyInlineInst>(Call) && !Done) {
    Call.setCalledFunction(Intrinsic::getDeclaration(
        Call.getModule(), Intrinsic::memcpy,
        Call.getFunctionType()->params().take_front(3)));
  }
  if (Done)
    Call.eraseFromParent();
}

PreservedAnalyses ExpandIntrinsicsPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  std::vector<IntrinsicInst *> Worklist = instructionsOf<IntrinsicInst>(M);
  while (!Worklist.empty()) {
    IntrinsicInst *Call = Worklist.back();
    Worklist.pop_back();
    if (auto *Memory = dyn_cast<MemIntrinsic>(Call))
      expandMemoryIntrinsic(*Memory);
    else if (!Call->arg_empty())
      Expander(*Call, Worklist).run();
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
