// convert_*, and the loads and stores of vectors and halves.

#include "Call.h"
#include <cmath>

using namespace llvm;

namespace gpucc::vulkan {

/// The library numbers them so too.
enum class Rounding { Nearest, Zero, Up, Down };

static Rounding roundingOf(StringRef Name, Rounding Default) {
  return Name.ends_with("_rte")   ? Rounding::Nearest
         : Name.ends_with("_rtz") ? Rounding::Zero
         : Name.ends_with("_rtp") ? Rounding::Up
         : Name.ends_with("_rtn") ? Rounding::Down
                                  : Default;
}

static Value *bitsOfHalf(BuiltinCall &C, Value *X) {
  Value *Bits = C.Functions.call(
      C.B, "to_half",
      {X, C.B.getInt32(uint32_t(roundingOf(C.Name, Rounding::Nearest)))});
  return Bits ? C.B.CreateTrunc(Bits, Bits->getType()->getWithNewBitWidth(16))
              : nullptr;
}

static Value *saturateInteger(BuiltinCall &C, bool ToSigned) {
  Value *X = C[0];
  Type *T = X->getType();
  unsigned From = T->getScalarSizeInBits(),
           To = C.Result->getScalarSizeInBits();
  if (C.isSigned() && (!ToSigned || To < From))
    X = C.B.CreateBinaryIntrinsic(
        Intrinsic::smax, X,
        ConstantInt::get(T, ToSigned ? APInt::getSignedMinValue(To).sext(From)
                                     : APInt(From, 0)));
  if (To - ToSigned < From - C.isSigned())
    X = C.B.CreateBinaryIntrinsic(
        C.isSigned() ? Intrinsic::smin : Intrinsic::umin, X,
        ConstantInt::get(T, APInt::getLowBitsSet(From, To - ToSigned)));
  return X;
}

static Value *saturateFloat(IRBuilder<> &B, Value *X, Type *To, bool Signed) {
  return B.CreateIntrinsic(
      To, Signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, X);
}

static Value *toInteger(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  bool ToSigned = !C.Name.starts_with("convert_u"),
       Saturates = C.Name.contains("_sat");
  Value *X = C[0];
  if (X->getType()->isIntOrIntVectorTy())
    return B.CreateIntCast(Saturates ? saturateInteger(C, ToSigned) : X,
                           C.Result, C.isSigned());
  if (Rounding Mode = roundingOf(C.Name, Rounding::Zero);
      Mode != Rounding::Zero)
    X = B.CreateUnaryIntrinsic(Mode == Rounding::Nearest ? Intrinsic::roundeven
                               : Mode == Rounding::Up    ? Intrinsic::ceil
                                                         : Intrinsic::floor,
                               X);
  if (Saturates)
    return saturateFloat(B, X, C.Result, ToSigned);
  return ToSigned ? B.CreateFPToSI(X, C.Result) : B.CreateFPToUI(X, C.Result);
}

/// Drivers differ in how they round to a half, and in whether they keep its
/// denormals. An integer that a float cannot hold is far beyond any half.
static Value *toHalf(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  Value *X = C[0];
  if (Type *Floats = C.Result->getWithNewType(B.getFloatTy());
      X->getType()->isIntOrIntVectorTy())
    X = C.isSigned() ? B.CreateSIToFP(X, Floats) : B.CreateUIToFP(X, Floats);
  Value *Bits = bitsOfHalf(C, X);
  return Bits ? B.CreateBitCast(Bits, C.Result) : nullptr;
}

/// Vulkan rounds in one way only. Converting back tells which side of the exact
/// value that came out on, and the neighbour is one bit pattern away.
static Value *toFloat(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  Value *X = C[0];
  Type *From = X->getType(), *To = C.Result;
  bool IsInteger = From->isIntOrIntVectorTy(), Signed = C.isSigned();
  if (To->getScalarType()->isHalfTy() && From != To)
    return toHalf(C);
  Value *Near = !IsInteger ? B.CreateFPCast(X, To)
                : Signed   ? B.CreateSIToFP(X, To)
                           : B.CreateUIToFP(X, To);
  Rounding Mode = roundingOf(C.Name, Rounding::Nearest);
  unsigned Bits = From->getScalarSizeInBits();
  if (Mode == Rounding::Nearest ||
      Bits + !IsInteger <= To->getScalarSizeInBits() / 2 + 1 ||
      (!IsInteger && Bits == To->getScalarSizeInBits()))
    return Near;

  Value *IsAbove = nullptr, *IsBelow = nullptr;
  if (IsInteger) {
    Value *Back = saturateFloat(B, Near, From, Signed);
    Value *Beyond = B.CreateFCmpOGE(
        Near, ConstantFP::get(To, std::ldexp(1.0, Bits - Signed)));
    IsAbove = B.CreateOr(
        Beyond,
        B.CreateICmp(Signed ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT, Back, X));
    IsBelow = B.CreateOr(
        B.CreateFCmpOEQ(Near, ConstantFP::getInfinity(To, /*Negative=*/true)),
        B.CreateICmp(Signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT, Back, X));
  } else {
    Value *Back = B.CreateFPExt(Near, From);
    IsAbove = B.CreateFCmpOGT(Back, X);
    IsBelow = B.CreateFCmpOLT(Back, X);
  }
  Type *Patterns = To->getWithNewType(B.getIntNTy(To->getScalarSizeInBits()));
  Value *Pattern = B.CreateBitCast(Near, Patterns),
        *IsNegative = B.CreateIsNeg(Pattern);
  Value *TooLarge = B.CreateSelect(IsNegative, IsBelow, IsAbove);
  Value *IsWrong = Mode == Rounding::Zero ? TooLarge
                   : Mode == Rounding::Up ? IsBelow
                                          : IsAbove;
  Value *Step = B.CreateSelect(TooLarge, Constant::getAllOnesValue(Patterns),
                               ConstantInt::get(Patterns, 1));
  return B.CreateSelect(IsWrong,
                        B.CreateBitCast(B.CreateAdd(Pattern, Step), To), Near);
}

Value *lowerConversion(BuiltinCall &C) {
  if (!C.Name.starts_with("convert_"))
    return nullptr;
  return C.Result->isIntOrIntVectorTy() ? toInteger(C) : toFloat(C);
}

/// Halves are converted in integers, so the target need not have the type.
Value *lowerLoadStore(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  bool IsStore = C.Name.starts_with("vstore"),
       IsHalf = C.Name.contains("_half");
  Type *T = IsStore ? C[0]->getType() : C.Result;
  Type *InMemory = IsHalf ? T->getWithNewType(B.getInt16Ty()) : T;
  uint64_t Stride =
      C.Name.contains("a_half") ? PowerOf2Ceil(lanesOf(T)) : lanesOf(T);
  Value *Index = C[IsStore];
  Value *Place = B.CreateGEP(
      InMemory->getScalarType(), C[IsStore + 1],
      B.CreateMul(Index, ConstantInt::get(Index->getType(), Stride)));
  Align Alignment(InMemory->getScalarSizeInBits() / 8);
  if (!IsStore) {
    Value *Loaded = B.CreateAlignedLoad(InMemory, Place, Alignment);
    return IsHalf ? C.Functions.call(
                        B, "from_half",
                        B.CreateZExt(Loaded, T->getWithNewType(B.getInt32Ty())))
                  : Loaded;
  }
  Value *Stored = IsHalf ? bitsOfHalf(C, C[0]) : C[0];
  return Stored ? B.CreateAlignedStore(Stored, Place, Alignment) : nullptr;
}

} // namespace gpucc::vulkan
