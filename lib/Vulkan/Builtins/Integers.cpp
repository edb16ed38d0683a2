// The integer functions, and those that only choose among bits or lanes.

#include "Call.h"

using namespace llvm;

namespace gpucc::vulkan {

static Type *doubled(Type *T) {
  return T->getWithNewBitWidth(2 * T->getScalarSizeInBits());
}

static Value *highProduct(BuiltinCall &C, Value *X, Value *Y) {
  IRBuilder<> &B = C.B;
  Type *T = X->getType(), *Lane = T->getScalarType();
  // Without 64-bit integers, a wider one is computed in words like any other.
  if (unsigned Bits = T->getScalarSizeInBits();
      Bits < 32 || (Bits == 64 && !C.S.Target.allows(Capability::Int64))) {
    auto Wide = [&](Value *V) {
      return B.CreateIntCast(V, T->getWithNewBitWidth(std::max(32U, 2 * Bits)),
                             C.isSigned());
    };
    return B.CreateTrunc(B.CreateLShr(B.CreateMul(Wide(X), Wide(Y)), Bits), T);
  }
  return fromLanes(B, T, [&](unsigned I) {
    Value *Both =
        C.S.call(B, {C.isSigned() ? Op::OpSMulExtended : Op::OpUMulExtended},
                 Effects::None, StructType::get(Lane, Lane),
                 {laneOf(B, X, I), laneOf(B, Y, I)});
    return B.CreateExtractValue(Both, 1);
  });
}

/// The sum is computed in two halves, and fits if the high one is only a sign.
static Value *saturatedMad(BuiltinCall &C, Value *X, Value *Y, Value *Z) {
  IRBuilder<> &B = C.B;
  Type *T = X->getType();
  unsigned Bits = T->getScalarSizeInBits();
  Value *Low = B.CreateAdd(B.CreateMul(X, Y), Z);
  Value *High = B.CreateAdd(highProduct(C, X, Y),
                            B.CreateZExt(B.CreateICmpULT(Low, Z), T));
  if (!C.isSigned())
    return B.CreateSelect(B.CreateIsNull(High), Low,
                          Constant::getAllOnesValue(T));
  High = B.CreateAdd(High, B.CreateAShr(Z, Bits - 1));
  Value *Limit =
      B.CreateXor(B.CreateAShr(High, Bits - 1), APInt::getSignedMaxValue(Bits));
  return B.CreateSelect(B.CreateICmpEQ(High, B.CreateAShr(Low, Bits - 1)), Low,
                        Limit);
}

static Value *bitField(BuiltinCall &C, ArrayRef<Value *> X) {
  IRBuilder<> &B = C.B;
  Type *T = C.Result;
  Value *Width = ConstantInt::get(T, T->getScalarSizeInBits());
  Value *Offset = B.CreateZExtOrTrunc(X[X.size() - 2], T),
        *Count = B.CreateZExtOrTrunc(X.back(), T);
  Value *Rest = B.CreateSub(Width, Count), *IsEmpty = B.CreateIsNull(Count);
  if (C.Name == "bitfield_insert") {
    Value *Mask =
        B.CreateShl(B.CreateLShr(Constant::getAllOnesValue(T), Rest), Offset);
    Value *Changed =
        B.CreateAnd(B.CreateXor(X[0], B.CreateShl(X[1], Offset)), Mask);
    return B.CreateSelect(IsEmpty, X[0], B.CreateXor(X[0], Changed));
  }
  Value *AtTop = B.CreateShl(X[0], B.CreateSub(Rest, Offset));
  return B.CreateSelect(IsEmpty, Constant::getNullValue(T),
                        C.Name.ends_with("_signed")
                            ? B.CreateAShr(AtTop, Rest)
                            : B.CreateLShr(AtTop, Rest));
}

Value *lowerInteger(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  SmallVector<Value *, 4> X = widenedArguments(C);
  StringRef Name = C.Name;
  bool Signed = C.isSigned();
  auto Either = [&](Intrinsic::ID IfSigned, Intrinsic::ID Otherwise,
                    Value *Left, Value *Right) {
    return B.CreateBinaryIntrinsic(Signed ? IfSigned : Otherwise, Left, Right);
  };
  auto Max = [&] {
    return Either(Intrinsic::smax, Intrinsic::umax, X[0], X[1]);
  };
  auto Min = [&](Value *Left, Value *Right) {
    return Either(Intrinsic::smin, Intrinsic::umin, Left, Right);
  };

  if (Name == "abs")
    return Signed ? B.CreateBinaryIntrinsic(Intrinsic::abs, X[0], B.getFalse())
                  : X[0];
  if (Name == "clz" || Name == "ctz")
    return B.CreateBinaryIntrinsic(
        Name == "clz" ? Intrinsic::ctlz : Intrinsic::cttz, X[0], B.getFalse());
  if (Name == "popcount" || Name == "bit_reverse")
    return B.CreateUnaryIntrinsic(
        Name == "popcount" ? Intrinsic::ctpop : Intrinsic::bitreverse, X[0]);
  if (Name == "max")
    return Max();
  if (Name == "min")
    return Min(X[0], X[1]);
  if (Name == "clamp")
    return Min(Max(), X[2]);
  if (Name == "abs_diff")
    return B.CreateSub(Max(), Min(X[0], X[1]));
  if (Name == "add_sat")
    return Either(Intrinsic::sadd_sat, Intrinsic::uadd_sat, X[0], X[1]);
  if (Name == "sub_sat")
    return Either(Intrinsic::ssub_sat, Intrinsic::usub_sat, X[0], X[1]);
  if (Name == "hadd" || Name == "rhadd") {
    Value *Differ = B.CreateXor(X[0], X[1]);
    Value *Half = Signed ? B.CreateAShr(Differ, 1) : B.CreateLShr(Differ, 1);
    return Name == "hadd" ? B.CreateAdd(B.CreateAnd(X[0], X[1]), Half)
                          : B.CreateSub(B.CreateOr(X[0], X[1]), Half);
  }
  if (Name == "mad_sat")
    return saturatedMad(C, X[0], X[1], X[2]);
  if (is_contained({"mul24", "mad24", "mul_hi", "mad_hi"}, Name)) {
    Value *Product = Name.ends_with("24") ? B.CreateMul(X[0], X[1])
                                          : highProduct(C, X[0], X[1]);
    return Name.starts_with("mad") ? B.CreateAdd(Product, X[2]) : Product;
  }
  if (Name == "rotate")
    return B.CreateIntrinsic(Intrinsic::fshl, C.Result, {X[0], X[0], X[1]});
  if (Type *T = X[0]->getType(); Name == "upsample")
    return B.CreateOr(
        B.CreateShl(B.CreateZExt(X[0], doubled(T)), T->getScalarSizeInBits()),
        B.CreateZExt(X[1], doubled(T)));
  return Name.starts_with("bitfield_") ? bitField(C, X) : nullptr;
}

Value *lowerDotProduct(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  StringRef Signs = C.Name.split("packed_").second;
  Value *Wide[2];
  bool IsSigned = false;
  for (unsigned I : {0, 1}) {
    bool Signed = Signs.empty() ? C.isSigned(I) : Signs[I] == 's';
    Value *Lanes =
        Signs.empty()
            ? C[I]
            : B.CreateBitCast(C[I], FixedVectorType::get(B.getInt8Ty(), 4));
    Wide[I] = B.CreateIntCast(Lanes, Lanes->getType()->getWithNewType(C.Result),
                              Signed);
    IsSigned |= Signed;
  }
  Value *Sum = B.CreateAddReduce(B.CreateMul(Wide[0], Wide[1]));
  return C.size() == 2 ? Sum
                       : B.CreateBinaryIntrinsic(IsSigned ? Intrinsic::sadd_sat
                                                          : Intrinsic::uadd_sat,
                                                 Sum, C[2]);
}

Value *lowerChoice(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  Value *Mask = C[C.size() - 1];
  if (C.Name == "select")
    return B.CreateSelect(C.Result->isVectorTy() ? B.CreateIsNeg(Mask)
                                                 : B.CreateIsNotNull(Mask),
                          C[1], C[0]);
  if (C.Name == "bitselect") {
    auto Bits = [&](Value *V) {
      return B.CreateBitCast(V, C.Result->getWithNewType(B.getIntNTy(
                                    C.Result->getScalarSizeInBits())));
    };
    Value *Changed =
        B.CreateAnd(B.CreateXor(Bits(C[0]), Bits(C[1])), Bits(Mask));
    return B.CreateBitCast(B.CreateXor(Bits(C[0]), Changed), C.Result);
  }
  unsigned Count = lanesOf(C[0]->getType());
  return fromLanes(B, C.Result, [&](unsigned I) {
    Value *Index = B.CreateZExtOrTrunc(laneOf(B, Mask, I), B.getInt32Ty());
    Value *Within = B.CreateAnd(Index, Count - 1);
    Value *First = B.CreateExtractElement(C[0], Within);
    if (C.Name == "shuffle")
      return First;
    return B.CreateSelect(B.CreateIsNull(B.CreateAnd(Index, Count)), First,
                          B.CreateExtractElement(C[1], Within));
  });
}

} // namespace gpucc::vulkan
