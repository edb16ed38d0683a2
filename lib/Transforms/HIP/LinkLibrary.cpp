// Links the device library for SPIR-V, to whose side of gpucc's HIP runtime it
// first sends printf and traps. AMDGPU's back end has its own of both.
//
// Needs nothing. Leaves calls of OpenCL's built-ins and of the primitives in
// Internal.h.

#include "Internal.h"
#include "llvm/Analysis/ValueTracking.h"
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

static Value *wordOf(IRBuilder<> &B, Value *V) {
  Type *T = V->getType(), *Word = B.getInt64Ty();
  if (T->isFloatingPointTy())
    return bitsOfDouble(B, V);
  if (T->isPointerTy())
    return B.CreatePtrToInt(V, Word);
  return T->isIntegerTy() ? B.CreateSExtOrTrunc(V, Word) : B.getInt64(0);
}

/// A shader cannot read through a number that was never a pointer, even on a
/// path that is not taken, so the library must know if there is no string.
static bool mayPrintText(const CallInst &Call) {
  StringRef Format;
  return (!getConstantStringInfo(Call.getArgOperand(0), Format) ||
          Format.contains('s')) &&
         any_of(drop_begin(Call.args()), [](const Value *V) {
           return V->getType()->isPointerTy() && !isa<ConstantPointerNull>(V);
         });
}

/// Passes the arguments as an array of words, and returns the new call.
static Instruction *callPrintf(CallInst &Call) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Values;
  for (Value *V : drop_begin(Call.args()))
    if (const auto *Vector = dyn_cast<FixedVectorType>(V->getType()))
      for (unsigned Lane = 0; Lane < Vector->getNumElements(); ++Lane)
        Values.push_back(wordOf(B, B.CreateExtractElement(V, Lane)));
    else
      Values.push_back(wordOf(B, V));

  unsigned Count = Values.size();
  Type *Word = B.getInt64Ty();
  BasicBlock &Entry = Call.getFunction()->front();
  Value *Words = IRBuilder<>(&Entry, Entry.begin())
                     .CreateAlloca(ArrayType::get(Word, std::max(Count, 1U)));
  for (auto [Index, V] : enumerate(Values))
    B.CreateStore(V, B.CreateConstGEP1_64(Word, Words, Index));
  auto Generic = [&](Value *Pointer) {
    return B.CreateAddrSpaceCast(Pointer, B.getPtrTy(GenericSpace));
  };
  SmallVector<WeakTrackingVH> Arguments(Call.arg_begin(), Call.arg_end());
  CallInst *New =
      callLibraryFunction(B, "__gpucc_printf", Call.getType(),
                          {Generic(Call.getArgOperand(0)), Generic(Words),
                           B.getInt32(Count), B.getInt32(mayPrintText(Call))});
  replaceAndErase(Call, New);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Arguments);
  return New;
}

static bool isPrintf(const Instruction &I) {
  return calleeName(I) == "printf" && calleeOf(I)->isDeclaration() &&
         calleeOf(I)->isVarArg() && I.getType()->isIntegerTy(32) &&
         I.getOperand(0)->getType()->isPointerTy();
}

/// Returns true if that has declared a function.
static bool callRuntime(Module &M) {
  if (!needsRuntime(M))
    return false;
  size_t Functions = M.size();
  SmallVector<CallInst *> Prints;
  for (Instruction *I : instructionsOf(M)) {
    if (isPrintf(*I)) {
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

/// A shader has no printf of its own, so OpenCL C gets HIP's there.
PreservedAnalyses LinkPrintfPass::run(Module &M, ModuleAnalysisManager &) {
  std::vector<CallInst *> Prints = instructionsOf<CallInst>(M);
  erase_if(Prints, [](CallInst *Call) { return !isPrintf(*Call); });
  if (Prints.empty() || M.getDataLayout().getPointerSizeInBits() != 64)
    return PreservedAnalyses::all();
  for (CallInst *Call : Prints) {
    // Its result is 0 or -1.
    Instruction *Count = callPrintf(*Call);
    IRBuilder<> B(Count->getNextNode());
    Value *Status = B.CreateAShr(Count, 31);
    Count->replaceUsesWithIf(Status,
                             [&](Use &U) { return U.getUser() != Status; });
  }
  if (Error E = linkDeviceLibrary(M))
    Diags.error(std::move(E));
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
