// Spells out the built-ins that Intel's runtime for CPUs gets wrong (the quirk
// miscomputed-builtins). No GPU has an instruction for these overloads, so its
// own library does the same.
//
// Needs nothing. Leaves types that SPIR-V may lack.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

/// The runtime gives 0 for a NaN.
static Value *step(IRBuilderBase &B, Value *Edge, Value *X) {
  auto *T = cast<VectorType>(X->getType());
  if (!Edge->getType()->isVectorTy())
    Edge = B.CreateVectorSplat(T->getElementCount(), Edge);
  return B.CreateSelect(B.CreateFCmpOLT(X, Edge), ConstantFP::get(T, 0),
                        ConstantFP::get(T, 1));
}

/// The runtime lets the sum overflow.
static Value *saturatedMad(IRBuilderBase &B, CallInst &Call, bool IsSigned) {
  unsigned Bits = Call.getType()->getScalarSizeInBits();
  Type *Wide = Call.getType()->getWithNewBitWidth(2 * Bits);
  auto Operand = [&](unsigned I) {
    return B.CreateIntCast(Call.getArgOperand(I), Wide, IsSigned);
  };
  Value *Sum = B.CreateAdd(B.CreateMul(Operand(0), Operand(1)), Operand(2));
  auto Limit = [&](CmpInst::Predicate Beyond, const APInt &Bound) {
    Constant *Most = ConstantInt::get(Wide, Bound);
    Sum = B.CreateSelect(B.CreateICmp(Beyond, Sum, Most), Most, Sum);
  };
  if (IsSigned) {
    Limit(CmpInst::ICMP_SGT, APInt::getSignedMaxValue(Bits).sext(2 * Bits));
    Limit(CmpInst::ICMP_SLT, APInt::getSignedMinValue(Bits).sext(2 * Bits));
  } else {
    Limit(CmpInst::ICMP_UGT, APInt::getMaxValue(Bits).zext(2 * Bits));
  }
  return B.CreateTrunc(Sum, Call.getType());
}

/// The runtime takes the wrong doubles, and has no overload for halves.
static Value *shuffle(IRBuilderBase &B, CallInst &Call) {
  Value *First = Call.getArgOperand(0), *Second = Call.getArgOperand(1);
  Value *Mask = Call.getArgOperand(Call.arg_size() - 1);
  unsigned Count = cast<FixedVectorType>(First->getType())->getNumElements();
  return forEachLane(
      B, PoisonValue::get(Call.getType()), [&](Value *, unsigned I) {
        Value *Choice = B.CreateExtractElement(Mask, I);
        Value *From = First;
        if (Second != Mask)
          From = B.CreateSelect(B.CreateIsNull(B.CreateAnd(Choice, Count)),
                                First, Second);
        return B.CreateExtractElement(From, B.CreateAnd(Choice, Count - 1));
      });
}

/// The runtime writes a fourth half, or starts at the wrong one. \p Rounding is
/// what the name has after vstorea_half3.
static void storeThreeHalves(IRBuilderBase &B, CallInst &Call,
                             StringRef Rounding) {
  Value *Data = Call.getArgOperand(0), *Offset = Call.getArgOperand(1);
  Value *Address = Call.getArgOperand(2);
  std::string Name = ("vstore_half" + Rounding).str();
  StringRef Parameters =
      Call.getCalledFunction()->getName().split("Dv3_").second;
  FunctionCallee Scalar = Call.getModule()->getOrInsertFunction(
      ("_Z" + Twine(Name.size()) + Name + Parameters).str(), B.getVoidTy(),
      Data->getType()->getScalarType(), Offset->getType(), Address->getType());
  cast<Function>(Scalar.getCallee())->setCallingConv(Call.getCallingConv());
  for (unsigned I = 0; I < 3; ++I)
    B.CreateCall(Scalar, {B.CreateExtractElement(Data, I),
                          B.CreateOr(B.CreateShl(Offset, 2), I), Address})
        ->setCallingConv(Call.getCallingConv());
}

static void expand(CallInst &Call, const Builtin &Known) {
  IRBuilder<> B(&Call);
  Type *T = Call.getType();
  unsigned Bits = T->getScalarSizeInBits();
  bool IsSigned = !(Known.UnsignedArguments & 1);
  StringRef Name = Known.Name;
  if (Name == "step" && T->isVectorTy()) {
    replaceAndErase(Call,
                    step(B, Call.getArgOperand(0), Call.getArgOperand(1)));
  } else if (Name == "mad_sat" &&
             (Bits == 64 ? IsSigned : Bits == 32 && T->isVectorTy())) {
    replaceAndErase(Call, saturatedMad(B, Call, IsSigned));
  } else if ((Name == "shuffle" || Name == "shuffle2") &&
             T->isFPOrFPVectorTy() && Bits != 32) {
    replaceAndErase(Call, shuffle(B, Call));
  } else if (Name.consume_front("vstorea_half3")) {
    storeThreeHalves(B, Call, Name);
    Call.eraseFromParent();
  }
}

PreservedAnalyses ExpandBuiltinsPass::run(Module &M, ModuleAnalysisManager &) {
  for (Function &F : M) {
    std::optional<Builtin> Known = findBuiltinFor(F);
    if (!Known || Known->HasForeignTypes ||
        F.arg_size() < Known->MinArguments ||
        F.arg_size() > Known->MaxArguments)
      continue;
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledFunction() == &F)
        expand(*Call, *Known);
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
