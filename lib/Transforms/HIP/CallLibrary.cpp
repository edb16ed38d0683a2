// Sends printf and traps to the device library's side of gpucc's HIP runtime.
// AMDGPU's back end has its own of both.

#include "Internal.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace gpucc::hip {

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
  if (!HasRuntime || Triple(M.getTargetTriple()).isAMDGCN())
    return false;
  size_t Functions = M.size();
  for (Instruction *I : instructionsOf(M)) {
    if (calleeName(*I) == "printf" &&
        cast<CallInst>(I)->getFunctionType()->isVarArg()) {
      callPrintf(*cast<CallInst>(I));
    } else if (calleeName(*I) == "llvm.trap") {
      IRBuilder<> B(I);
      replaceAndErase(*I,
                      callLibraryFunction(B, "__gpucc_trap", B.getVoidTy()));
    }
  }
  return M.size() != Functions;
}

} // namespace gpucc::hip
