// Sends to the device library what Clang has turned into built-ins.
//
// <cmath> computes std::sin(float) by __builtin_sinf, which becomes llvm.sin.
// On AMDGPU that is a quick instruction for a small range, or nothing at all.

#include "Internal.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace gpucc::hip {

/// C's name for the function on doubles; empty if the instruction is exact.
static StringRef mathFunctionFor(const Instruction &I) {
  if (!I.getType()->isFloatTy() && !I.getType()->isDoubleTy())
    return "";
  if (I.getOpcode() == Instruction::FRem)
    return "fmod";
  static constexpr Intrinsic::ID Inexact[] = {
      Intrinsic::acos, Intrinsic::asin,  Intrinsic::atan, Intrinsic::cos,
      Intrinsic::cosh, Intrinsic::exp,   Intrinsic::exp2, Intrinsic::exp10,
      Intrinsic::log,  Intrinsic::log10, Intrinsic::log2, Intrinsic::pow,
      Intrinsic::sin,  Intrinsic::sinh,  Intrinsic::tan,  Intrinsic::tanh};
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !is_contained(Inexact, Call->getIntrinsicID()))
    return "";
  return Intrinsic::getBaseName(Call->getIntrinsicID()).rsplit('.').second;
}

static void callMath(Instruction &I, StringRef Name) {
  IRBuilder<> B(&I);
  B.setFastMathFlags(I.getFastMathFlags());
  auto *Call = dyn_cast<CallInst>(&I);
  SmallVector<Value *> Arguments(Call ? Call->args() : I.operands());
  replaceAndErase(
      I, callLibraryFunction(B, Name + (I.getType()->isFloatTy() ? "f" : ""),
                             I.getType(), Arguments));
}

/// Passes the arguments as an array of words.
static void callPrintf(CallInst &Call) {
  BasicBlock &Entry = Call.getFunction()->front();
  IRBuilder<> B(&Entry, Entry.begin());
  unsigned Count = Call.arg_size() - 1;
  Type *Word = B.getInt64Ty();
  Value *Words = B.CreateAlloca(ArrayType::get(Word, std::max(Count, 1U)));

  B.SetInsertPoint(&Call);
  for (auto [Index, Argument] : enumerate(drop_begin(Call.args()))) {
    Value *V = Argument;
    Type *T = V->getType();
    if (T->isFloatingPointTy())
      V = B.CreateBitCast(B.CreateFPCast(V, B.getDoubleTy()), Word);
    else if (T->isPointerTy())
      V = B.CreatePtrToInt(V, Word);
    else
      // No conversion takes a vector.
      V = T->isIntegerTy() ? B.CreateSExtOrTrunc(V, Word) : B.getInt64(0);
    B.CreateStore(V, B.CreateConstGEP1_64(Word, Words, Index));
  }
  auto Generic = [&](Value *Pointer) {
    return B.CreateAddrSpaceCast(Pointer, B.getPtrTy(GenericSpace));
  };
  replaceAndErase(Call,
                  callLibraryFunction(B, "__gpucc_printf", Call.getType(),
                                      {Generic(Call.getArgOperand(0)),
                                       Generic(Words), B.getInt32(Count)}));
}

bool callLibrary(Module &M, bool HasRuntime) {
  size_t Functions = M.size();
  bool IsAMDGPU = Triple(M.getTargetTriple()).isAMDGCN();
  for (Instruction *I : instructionsOf(M)) {
    if (IsAMDGPU) {
      if (StringRef Name = mathFunctionFor(*I); !Name.empty())
        callMath(*I, Name);
    } else if (HasRuntime && calleeName(*I) == "printf" &&
               cast<CallInst>(I)->getFunctionType()->isVarArg()) {
      callPrintf(*cast<CallInst>(I));
    } else if (HasRuntime && calleeName(*I) == "llvm.trap") {
      IRBuilder<> B(I);
      replaceAndErase(*I,
                      callLibraryFunction(B, "__gpucc_trap", B.getVoidTy()));
    }
  }
  return M.size() != Functions;
}

} // namespace gpucc::hip
