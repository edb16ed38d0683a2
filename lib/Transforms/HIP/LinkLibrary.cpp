// Links the device library for SPIR-V, to whose side of gpucc's HIP runtime it
// first sends printf and traps. AMDGPU's back end has its own of both.
//
// Needs nothing. Leaves calls of OpenCL's built-ins and of the primitives in
// Internal.h.

#include "Internal.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc::hip {

/// The bits of \p V as a double. C has made one of each float, which is undone
/// here, so that a device needs doubles only if the source computes with them.
static Value *bitsOfDouble(IRBuilder<> &B, Value *V, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  Type *Word = B.getInt64Ty();
  if (auto *Promotion = dyn_cast<FPExtInst>(V))
    return bitsOfDouble(B, Promotion->getOperand(0), Depth);
  if (V->getType()->getScalarSizeInBits() <= 32)
    return callLibraryFunction(
        B, "__gpucc_promote", Word,
        B.CreateBitCast(B.CreateFPExt(V, B.getFloatTy()), B.getInt32Ty()));

  // As in `c ? f : 0.0`.
  if (auto *Choice = dyn_cast<SelectInst>(V); Choice && Depth < MaxDepth) {
    Value *IfTrue = bitsOfDouble(B, Choice->getTrueValue(), Depth + 1);
    return B.CreateSelect(Choice->getCondition(), IfTrue,
                          bitsOfDouble(B, Choice->getFalseValue(), Depth + 1));
  }
  if (auto *Choice = dyn_cast<PHINode>(V); Choice && Depth < MaxDepth) {
    PHINode *Bits = PHINode::Create(Word, Choice->getNumIncomingValues(), "",
                                    Choice->getIterator());
    for (auto [Value, From] :
         zip(Choice->incoming_values(), Choice->blocks())) {
      IRBuilder<> AtEnd(From->getTerminator());
      AtEnd.SetCurrentDebugLocation(B.getCurrentDebugLocation());
      Bits->addIncoming(Bits->getBasicBlockIndex(From) < 0
                            ? bitsOfDouble(AtEnd, Value, Depth + 1)
                            : Bits->getIncomingValueForBlock(From),
                        From);
    }
    return Bits;
  }
  return B.CreateBitCast(B.CreateFPCast(V, B.getDoubleTy()), Word);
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
      V = bitsOfDouble(B, V);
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
  SmallVector<WeakTrackingVH> Arguments(Call.arg_begin(), Call.arg_end());
  replaceAndErase(Call,
                  callLibraryFunction(B, "__gpucc_printf", Call.getType(),
                                      {Generic(Call.getArgOperand(0)),
                                       Generic(Words), B.getInt32(Count)}));
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Arguments);
}

/// Returns true if that has declared a function.
static bool callRuntime(Module &M) {
  if (!needsRuntime(M))
    return false;
  size_t Functions = M.size();
  SmallVector<CallInst *> Prints;
  for (Instruction *I : instructionsOf(M)) {
    if (calleeName(*I) == "printf" &&
        cast<CallInst>(I)->getFunctionType()->isVarArg()) {
      Prints.push_back(cast<CallInst>(I));
    } else if (calleeName(*I) == "llvm.trap") {
      IRBuilder<> B(I);
      replaceAndErase(*I,
                      callLibraryFunction(B, "__gpucc_trap", B.getVoidTy()));
    }
  }
  for (CallInst *Call : Prints)
    callPrintf(*Call);
  return M.size() != Functions;
}

PreservedAnalyses LinkLibraryPass::run(Module &M, ModuleAnalysisManager &) {
  callRuntime(M);
  auto IsUndefined = [](Function &F) {
    return F.isDeclaration() && !F.isIntrinsic();
  };
  // The library has traps of its own.
  for (bool Wanted = any_of(M, IsUndefined); Wanted; Wanted = callRuntime(M))
    if (Error E = linkDeviceLibrary(M)) {
      Diags.error(std::move(E));
      break;
    }
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
