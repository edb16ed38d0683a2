// Sends to the device libraries what Clang has turned into intrinsics.
//
// <cmath> computes std::sin(float) by __builtin_sinf, which becomes llvm.sin.
// On AMDGPU that is a quick instruction for a small range, or nothing at all.
// The program's own rootn or mad, though, is not to be taken for theirs.
//
// Needs to come before the libraries are linked, as they use the quick forms.
// Leaves the inexact ones only if there are no libraries.

#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/Builtins/Catalogue.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc::amdgpu {

/// The function of OCML that has to do the work; empty if the back end can.
static StringRef libraryFunctionFor(const Instruction &I, bool HasLibraries) {
  Type *Lane = I.getType()->getScalarType();
  if (!Lane->is16bitFPTy() && !Lane->isFloatTy() && !Lane->isDoubleTy())
    return "";
  if (I.getOpcode() == Instruction::FRem)
    return HasLibraries ? "fmod" : "";
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return "";
  Intrinsic::ID ID = Call->getIntrinsicID();
  // The back end makes a small power a few products.
  if (ID == Intrinsic::powi)
    if (const auto *Power = dyn_cast<ConstantInt>(Call->getArgOperand(1));
        Power && Power->getValue().abs().ule(8))
      return "";
  StringRef Name = ID == Intrinsic::powi
                       ? "pown"
                       : Intrinsic::getBaseName(ID).rsplit('.').second;
  switch (ID) {
  case Intrinsic::acos:
  case Intrinsic::asin:
  case Intrinsic::atan:
  case Intrinsic::cosh:
  case Intrinsic::sinh:
  case Intrinsic::tan:
  case Intrinsic::tanh:
    return Name;
  // The narrow forms exist, and are inexact.
  case Intrinsic::cos:
  case Intrinsic::pow:
  case Intrinsic::powi:
  case Intrinsic::sin:
    return HasLibraries || Lane->isDoubleTy() ? Name : "";
  // The narrow forms are what the library itself uses.
  case Intrinsic::exp:
  case Intrinsic::exp10:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log10:
  case Intrinsic::log2:
    return Lane->isDoubleTy() ? Name : "";
  default:
    return "";
  }
}

static Value *callLibrary(IRBuilder<> &B, Instruction &I, StringRef Name) {
  auto *Call = dyn_cast<CallInst>(&I);
  SmallVector<Value *, 2> Operands(Call ? Call->args() : I.operands());
  Type *Lane = I.getType()->getScalarType();
  Type *Real = Lane->isBFloatTy() ? B.getFloatTy() : Lane;
  std::string Symbol =
      ("__ocml_" + Name + "_f" + Twine(Real->getScalarSizeInBits())).str();
  return forEachLane(B, Operands[0], [&](Value *, unsigned Index) {
    SmallVector<Value *, 2> Arguments;
    SmallVector<Type *, 2> Types;
    for (Value *X : Operands) {
      if (X->getType()->isVectorTy())
        X = B.CreateExtractElement(X, Index);
      Arguments.push_back(X->getType()->isIntegerTy()
                              ? B.CreateSExtOrTrunc(X, B.getInt32Ty())
                              : B.CreateFPExt(X, Real));
      Types.push_back(Arguments.back()->getType());
    }
    FunctionCallee Callee = I.getModule()->getOrInsertFunction(
        Symbol, FunctionType::get(Real, Types, /*isVarArg=*/false));
    return B.CreateFPTrunc(B.CreateCall(Callee, Arguments), Lane);
  });
}

/// The rounding that a conversion to an integer begins with, if \p I is one.
static Intrinsic::ID roundingOf(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return Intrinsic::rint;
  case Intrinsic::lround:
  case Intrinsic::llround:
    return Intrinsic::round;
  default:
    return Intrinsic::not_intrinsic;
  }
}

PreservedAnalyses LowerMathPass::run(Module &M, ModuleAnalysisManager &) {
  // LLVM simplifies a call by its name, even if the function has a body.
  for (Function &F : M)
    if (!F.isDeclaration() && findBuiltin(F.getName(), F.arg_size()))
      F.addFnAttr(Attribute::NoBuiltin);
  bool HasLibraries = On.Libraries.has_value();
  for (Instruction *I : instructionsOf(M)) {
    if (Intrinsic::ID Rounding = roundingOf(*I)) {
      IRBuilder<> B(I);
      replaceAndErase(
          *I, B.CreateFPToSI(B.CreateUnaryIntrinsic(Rounding, I->getOperand(0)),
                             I->getType()));
    } else if (StringRef Name = libraryFunctionFor(*I, HasLibraries);
               !Name.empty()) {
      IRBuilder<> B(I);
      B.setFastMathFlags(I->getFastMathFlags());
      replaceAndErase(*I, callLibrary(B, *I, Name));
    }
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc::amdgpu
