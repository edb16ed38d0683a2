// The mathematical, common, geometric and relational functions. Those that are
// a few exact operations become IR, and the others calls of the library.

#include "Call.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace gpucc::vulkan {

static Value *mad(IRBuilder<> &B, Value *X, Value *Y, Value *Z) {
  return B.CreateIntrinsic(Intrinsic::fmuladd, X->getType(), {X, Y, Z});
}

static Value *lowerCommon(BuiltinCall &C, ArrayRef<Value *> X) {
  IRBuilder<> &B = C.B;
  StringRef Name = C.Name;
  auto Number = [&](double N) { return ConstantFP::get(C.Result, N); };
  auto Clamp = [&](Value *V, Value *Low, Value *High) {
    return B.CreateMinNum(B.CreateMaxNum(V, Low), High);
  };
  if (Intrinsic::ID Exact = StringSwitch<Intrinsic::ID>(Name)
                                .Case("fabs", Intrinsic::fabs)
                                .Case("floor", Intrinsic::floor)
                                .Case("ceil", Intrinsic::ceil)
                                .Case("trunc", Intrinsic::trunc)
                                .Case("rint", Intrinsic::roundeven)
                                .Case("copysign", Intrinsic::copysign)
                                .Cases("fmax", "max", Intrinsic::maxnum)
                                .Cases("fmin", "min", Intrinsic::minnum)
                                .Case("mad", Intrinsic::fmuladd)
                                .Default(Intrinsic::not_intrinsic))
    return B.CreateIntrinsic(Exact, C.Result, X);
  if (Name == "nan")
    return ConstantFP::getQNaN(C.Result);
  if (Name == "clamp")
    return Clamp(X[0], X[1], X[2]);
  if (Name == "degrees" || Name == "radians")
    return B.CreateFMul(X[0], Number(Name == "degrees" ? 180 / numbers::pi
                                                       : numbers::pi / 180));
  if (Name == "mix")
    return mad(B, B.CreateFSub(X[1], X[0]), X[2], X[0]);
  if (Name == "step")
    return B.CreateSelect(B.CreateFCmpOLT(X[1], X[0]), Number(0), Number(1));
  if (Name == "smoothstep") {
    Value *T =
        Clamp(B.CreateFDiv(B.CreateFSub(X[2], X[0]), B.CreateFSub(X[1], X[0])),
              Number(0), Number(1));
    return B.CreateFMul(B.CreateFMul(T, T), mad(B, T, Number(-2), Number(3)));
  }
  if (Name == "sign") {
    Value *Size =
        B.CreateSelect(B.CreateFCmpOEQ(X[0], Number(0)), Number(0), Number(1));
    return B.CreateSelect(B.CreateFCmpUNO(X[0], X[0]), Number(0),
                          B.CreateCopySign(Size, X[0]));
  }
  if (!Name.ends_with("_divide") && !Name.ends_with("_recip"))
    return nullptr;
  // The native_ forms promise no more than Vulkan does. The half_ ones hold for
  // any divisor.
  if (Name.starts_with("native_")) {
    FastMathFlags Flags = B.getFastMathFlags();
    Flags.setApproxFunc();
    B.setFastMathFlags(Flags);
  }
  return B.CreateFDiv(X.size() == 2 ? X[0] : Number(1), X.back());
}

static Value *lowerGeometric(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  Value *X = C[0];
  unsigned Lanes = lanesOf(X->getType());
  if (C.Name == "dot") {
    Value *Sum = B.CreateFMul(laneOf(B, X, 0), laneOf(B, C[1], 0));
    for (unsigned I = 1; I < Lanes; ++I)
      Sum = mad(B, laneOf(B, X, I), laneOf(B, C[1], I), Sum);
    return Sum;
  }
  Constant *Zero = ConstantFP::getZero(X->getType()->getScalarType());
  if (C.Name == "cross")
    return fromLanes(B, C.Result, [&](unsigned I) -> Value * {
      auto Product = [&](unsigned J, unsigned K) {
        return B.CreateFMul(laneOf(B, X, J % 3), laneOf(B, C[1], K % 3));
      };
      if (I == 3)
        return Zero;
      Value *First = Product(I + 1, I + 2);
      return B.CreateFSub(First, Product(I + 2, I + 1));
    });

  // The library has the others for four lanes.
  if (C.Name.ends_with("distance"))
    X = B.CreateFSub(X, C[1]);
  Value *Four =
      fromLanes(B, FixedVectorType::get(Zero->getType(), 4),
                [&](unsigned I) { return I < Lanes ? laneOf(B, X, I) : Zero; });
  bool IsFast = C.Name.starts_with("fast_") && !Zero->getType()->isDoubleTy();
  bool IsLength = !C.Name.ends_with("normalize");
  Value *Result = C.Functions.call(
      B, Twine(IsFast ? "fast_" : "") + (IsLength ? "length" : "normalize"),
      Four);
  if (IsLength || !Result)
    return Result;
  return fromLanes(B, C.Result,
                   [&](unsigned I) { return laneOf(B, Result, I); });
}

Value *lowerFloat(BuiltinCall &C) {
  StringRef Name = C.Name;
  if (Name == "dot" || Name == "cross" || Name.ends_with("length") ||
      Name.ends_with("distance") || Name.ends_with("normalize"))
    return lowerGeometric(C);
  SmallVector<Value *, 4> X = widenedArguments(C);
  if (Value *Simple = lowerCommon(C, X))
    return Simple;

  // What has no quick form of its own takes the full one.
  Type *T = X[0]->getType();
  bool IsRelaxed = C.B.getFastMathFlags().approxFunc();
  auto Call = [&](StringRef Function) {
    if (IsRelaxed && C.Functions.has("relaxed_" + Function, T))
      return C.Functions.call(C.B, "relaxed_" + Function, X);
    if (!C.Functions.has(Function, T) && !Function.consume_front("half_"))
      Function.consume_front("native_");
    return C.Functions.call(C.B, Function, X);
  };
  if (Name == "sqrt")
    Name = C.Functions.nameOfRoot(T);
  if (!X.back()->getType()->isPointerTy())
    return Call(Name);

  Value *Place = X.pop_back_val();
  Value *Second = Call(Name == "sincos" ? "cos" : (Name + "_second").str());
  if (!Second)
    return nullptr;
  C.B.CreateStore(Second, Place);
  return Call(Name == "sincos"     ? "sin"
              : Name == "lgamma_r" ? "lgamma"
              : Name == "remquo"   ? "remainder"
                                   : Name);
}

static Value *test(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  Value *X = C[0];
  Type *T = X->getType();
  if (C.size() == 2)
    return B.CreateFCmp(StringSwitch<CmpInst::Predicate>(C.Name)
                            .Case("isequal", CmpInst::FCMP_OEQ)
                            .Case("isnotequal", CmpInst::FCMP_UNE)
                            .Case("isgreater", CmpInst::FCMP_OGT)
                            .Case("isgreaterequal", CmpInst::FCMP_OGE)
                            .Case("isless", CmpInst::FCMP_OLT)
                            .Case("islessequal", CmpInst::FCMP_OLE)
                            .Case("islessgreater", CmpInst::FCMP_ONE)
                            .Case("isordered", CmpInst::FCMP_ORD)
                            .Default(CmpInst::FCMP_UNO),
                        X, C[1]);
  if (C.Name == "any" || C.Name == "all") {
    Value *Signs = B.CreateIsNeg(X);
    return !T->isVectorTy()  ? Signs
           : C.Name == "any" ? B.CreateOrReduce(Signs)
                             : B.CreateAndReduce(Signs);
  }
  if (C.Name == "signbit")
    return B.CreateIsNeg(B.CreateBitCast(
        X, T->getWithNewType(B.getIntNTy(T->getScalarSizeInBits()))));
  return B.createIsFPClass(X, StringSwitch<FPClassTest>(C.Name)
                                  .Case("isfinite", fcFinite)
                                  .Case("isinf", fcInf)
                                  .Case("isnan", fcNan)
                                  .Default(fcNormal));
}

/// True is 1 in a scalar, and all ones in a vector.
Value *lowerRelational(BuiltinCall &C) {
  return C.B.CreateIntCast(test(C), C.Result, C.Result->isVectorTy());
}

} // namespace gpucc::vulkan
