// Reduces atomic instructions to those of core SPIR-V, which work on integers.
//
// An operation that the target lacks becomes a compare-and-swap loop, which is
// exact, and needs no extension. Pointers are exchanged as integers. An
// operation on 8 or 16 bits works on the word that holds them.
//
// Needs OpenCL 1.x's atomics as instructions. Leaves atomics on 32 and 64 bits
// only.

#include "gpucc/SPIRV/Features.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace gpucc {

static Type *integerFor(Type *T, const Instruction &I) {
  return IntegerType::get(T->getContext(),
                          I.getModule()->getDataLayout().getTypeSizeInBits(T));
}

static Type *valueTypeOf(const Instruction &Atomic) {
  return isa<LoadInst>(Atomic)
             ? Atomic.getType()
             : Atomic.getOperand(!isa<StoreInst>(Atomic))->getType();
}

constexpr unsigned WordBytes = 4;

static bool isNarrow(const Instruction &I) {
  return I.isAtomic() && !isa<FenceInst>(I) &&
         I.getDataLayout().getTypeStoreSize(valueTypeOf(I)) < WordBytes;
}

namespace {

/// The integer that an atomic can work on, and the place of its value in that.
class Cell {
public:
  Cell(IRBuilder<> &B, Instruction &Atomic, Align Known)
      : Address(Atomic.getOperand(isa<StoreInst>(Atomic))), Alignment(Known),
        B(B), T(valueTypeOf(Atomic)), Own(integerFor(T, Atomic)), Whole(Own) {
    if (!isNarrow(Atomic))
      return;
    Whole = B.getInt32Ty();
    Alignment = Align(WordBytes);
    Value *Offset = B.getInt32(0);
    if (Known < WordBytes) {
      Offset = B.CreateAnd(
          B.CreateZExt(B.CreatePtrToInt(Address, B.getInt8Ty()), Whole),
          WordBytes - 1);
      Type *Index = Atomic.getDataLayout().getIndexType(Address->getType());
      Address =
          B.CreatePtrAdd(Address, B.CreateSExt(B.CreateNeg(Offset), Index));
    }
    Shift = B.CreateShl(Offset, 3);
  }

  Value *load(AtomicOrdering Order, SyncScope::ID Scope) {
    LoadInst *Load = B.CreateAlignedLoad(Whole, Address, Alignment);
    Load->setAtomic(Order, Scope);
    return Load;
  }
  Value *extract(Value *Bits) {
    if (Shift)
      Bits = B.CreateTrunc(B.CreateLShr(Bits, Shift), Own);
    return B.CreateBitOrPointerCast(Bits, T);
  }
  Value *insert(Value *Bits, Value *New) {
    New = B.CreateBitOrPointerCast(New, Own);
    if (!Shift)
      return New;
    auto Placed = [&](Value *V) {
      return B.CreateShl(B.CreateZExt(V, Whole), Shift);
    };
    Value *Others =
        B.CreateAnd(Bits, B.CreateNot(Placed(Constant::getAllOnesValue(Own))));
    return B.CreateOr(Others, Placed(New));
  }

  Value *Address;
  Align Alignment;

private:
  IRBuilder<> &B;
  Type *T, *Own, *Whole;
  /// Null if the value is all of the integer.
  Value *Shift = nullptr;
};

} // namespace

/// Repeats \p Try, before \p Op. It gets the contents that were last seen, at
/// first \p First, and returns the next, and whether it is done.
static void emitLoop(IRBuilder<> &B, Instruction &Op, Value *First,
                     function_ref<std::pair<Value *, Value *>(Value *)> Try) {
  BasicBlock *Before = Op.getParent();
  BasicBlock *Loop = Before->splitBasicBlock(&Op);
  BasicBlock *After = Loop->splitBasicBlock(&Op);
  Loop->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Loop);
  PHINode *Seen = B.CreatePHI(First->getType(), 2);
  auto [Next, IsDone] = Try(Seen);
  Seen->addIncoming(First, Before);
  Seen->addIncoming(Next, Loop);
  B.CreateCondBr(IsDone, After, Loop);
}

/// Returns the old value.
static Value *updateInLoop(Instruction &Op, Align Alignment,
                           AtomicRMWInst::BinOp Operation, Value *Operand,
                           AtomicOrdering Order, SyncScope::ID Scope) {
  IRBuilder<> B(&Op);
  Cell C(B, Op, Alignment);
  Value *Old = nullptr;
  emitLoop(B, Op, C.load(AtomicOrdering::Monotonic, Scope), [&](Value *Seen) {
    Old = C.extract(Seen);
    Value *New =
        C.insert(Seen, buildAtomicRMWValue(Operation, B, Old, Operand));
    Value *Swap = B.CreateAtomicCmpXchg(
        C.Address, Seen, New, C.Alignment, Order,
        AtomicCmpXchgInst::getStrongestFailureOrdering(Order), Scope);
    Value *Next = B.CreateExtractValue(Swap, 0);
    return std::pair(Next, B.CreateExtractValue(Swap, 1));
  });
  return Old;
}

static void expandToLoop(AtomicRMWInst &Op) {
  replaceAndErase(Op, updateInLoop(Op, Op.getAlign(), Op.getOperation(),
                                   Op.getValOperand(), Op.getOrdering(),
                                   Op.getSyncScopeID()));
}

/// A swap that fails only because the rest of the word has changed is repeated.
static void swapInWord(AtomicCmpXchgInst &Op) {
  IRBuilder<> B(&Op);
  Cell C(B, Op, Op.getAlign());
  Value *First = C.load(AtomicOrdering::Monotonic, Op.getSyncScopeID());
  Value *Result = PoisonValue::get(Op.getType());
  emitLoop(B, Op, First, [&](Value *Seen) {
    Value *Expected = C.insert(Seen, Op.getCompareOperand());
    Value *Swap = B.CreateAtomicCmpXchg(
        C.Address, Expected, C.insert(Seen, Op.getNewValOperand()), C.Alignment,
        Op.getSuccessOrdering(), Op.getFailureOrdering(), Op.getSyncScopeID());
    Value *Next = B.CreateExtractValue(Swap, 0), *Old = C.extract(Next);
    Value *Swapped = B.CreateExtractValue(Swap, 1);
    Result =
        B.CreateInsertValue(B.CreateInsertValue(Result, Old, 0), Swapped, 1);
    return std::pair(
        Next, B.CreateOr(Swapped, B.CreateICmpNE(Old, Op.getCompareOperand())));
  });
  replaceAndErase(Op, Result);
}

static void expandNarrow(Instruction &I) {
  if (auto *Op = dyn_cast<AtomicRMWInst>(&I))
    return expandToLoop(*Op);
  if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return swapInWord(*Swap);
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    IRBuilder<> B(Load);
    Cell C(B, I, Load->getAlign());
    return replaceAndErase(
        I, C.extract(C.load(Load->getOrdering(), Load->getSyncScopeID())));
  }
  auto &Store = cast<StoreInst>(I);
  updateInLoop(
      I, Store.getAlign(), AtomicRMWInst::Xchg, Store.getValueOperand(),
      Store.isUnordered() ? AtomicOrdering::Monotonic : Store.getOrdering(),
      Store.getSyncScopeID());
  Store.eraseFromParent();
}

/// Makes whole words of the variables that an atomic can reach. A runtime's
/// optimiser would take a word for no part of a smaller variable.
static void padVariables(Module &M) {
  const DataLayout &Layout = M.getDataLayout();
  auto PaddingFor = [&](Type *T) {
    return ArrayType::get(
        Type::getInt8Ty(M.getContext()),
        offsetToAlignment(Layout.getTypeAllocSize(T), Align(WordBytes)));
  };
  for (AllocaInst *Slot : instructionsOf<AllocaInst>(M)) {
    Type *T = Slot->getAllocatedType();
    Slot->setAlignment(std::max(Slot->getAlign(), Align(WordBytes)));
    if (ArrayType *Padding = PaddingFor(T); Padding->getNumElements())
      Slot->setAllocatedType(StructType::get(T, Padding));
  }
  for (GlobalVariable &Old : make_early_inc_range(M.globals())) {
    if (Old.isConstant() || Old.isDeclaration() || Old.hasAppendingLinkage())
      continue;
    Old.setAlignment(
        std::max(Layout.getPreferredAlign(&Old), Align(WordBytes)));
    ArrayType *Padding = PaddingFor(Old.getValueType());
    if (!Padding->getNumElements())
      continue;
    Constant *Contents = ConstantStruct::getAnon(
        {Old.getInitializer(), isa<UndefValue>(Old.getInitializer())
                                   ? UndefValue::get(Padding)
                                   : Constant::getNullValue(Padding)});
    auto *New = new GlobalVariable(
        M, Contents->getType(), /*isConstant=*/false, Old.getLinkage(),
        Contents, "", &Old, Old.getThreadLocalMode(), Old.getAddressSpace());
    New->copyAttributesFrom(&Old);
    New->copyMetadata(&Old, 0);
    New->takeName(&Old);
    Old.replaceAllUsesWith(New);
    Old.eraseFromParent();
  }
}

static void swapAsIntegers(AtomicCmpXchgInst &Op) {
  Type *T = Op.getCompareOperand()->getType(), *Integer = integerFor(T, Op);
  IRBuilder<> B(&Op);
  Value *Expected = B.CreatePtrToInt(Op.getCompareOperand(), Integer);
  Value *Swap = B.CreateAtomicCmpXchg(
      Op.getPointerOperand(), Expected,
      B.CreatePtrToInt(Op.getNewValOperand(), Integer), Op.getAlign(),
      Op.getSuccessOrdering(), Op.getFailureOrdering(), Op.getSyncScopeID());
  Value *Result = B.CreateInsertValue(
      PoisonValue::get(Op.getType()),
      B.CreateIntToPtr(B.CreateExtractValue(Swap, 0), T), 0);
  replaceAndErase(
      Op, B.CreateInsertValue(Result, B.CreateExtractValue(Swap, 1), 1));
}

/// The source has not asked for an extension, so the target has to offer it.
static bool hasFloatAtomic(const AtomicRMWInst &Op,
                           const spirv::TargetEnvironment &Target) {
  Type *T = Op.getType();
  if (!Op.isFloatingPointOperation() || !(T->isFloatTy() || T->isDoubleTy()))
    return false;
  bool IsSum = Op.getOperation() == AtomicRMWInst::FAdd ||
               Op.getOperation() == AtomicRMWInst::FSub;
  unsigned Bits = T->getScalarSizeInBits(), Space = Op.getPointerAddressSpace();
  spirv::Capability Needed = spirv::floatAtomicCapability(IsSum, Bits);
  auto Storage = Space == GlobalSpace  ? spv::StorageClass::CrossWorkgroup
                 : Space == LocalSpace ? spv::StorageClass::Workgroup
                                       : spv::StorageClass::Generic;
  return Target.allows(Needed) &&
         Target.offersExtension(spirv::ruleOf(Needed).Extensions[0]) &&
         (Target.isVulkan() ||
          all_of(
              spirv::floatAtomicNeeds(IsSum, Bits, Storage),
              [&](const spirv::FeatureNeed &N) { return meets(Target, N); }));
}

static bool isInCoreSPIRV(const AtomicRMWInst &Op) {
  return Op.getType()->isIntegerTy() &&
         !is_contained({AtomicRMWInst::Nand, AtomicRMWInst::UIncWrap,
                        AtomicRMWInst::UDecWrap},
                       Op.getOperation());
}

PreservedAnalyses ExpandAtomicsPass::run(Module &M, ModuleAnalysisManager &) {
  bool HasNarrow = false;
  for (Instruction *I : instructionsOf(M)) {
    if (!I->isAtomic())
      continue;
    IRBuilder<> B(I);
    // In SPIR-V, a failure may not be ordered more strongly than a success.
    if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(I))
      Swap->setSuccessOrdering(Swap->getMergedOrdering());
    if (isNarrow(*I)) {
      HasNarrow = true;
      expandNarrow(*I);
    } else if (auto *Op = dyn_cast<AtomicRMWInst>(I);
               Op && !isInCoreSPIRV(*Op) && !hasFloatAtomic(*Op, Target)) {
      expandToLoop(*Op);
    } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(I);
               Swap && Swap->getCompareOperand()->getType()->isPointerTy()) {
      swapAsIntegers(*Swap);
    } else if (isa<LoadInst>(I) && I->getType()->isPointerTy()) {
      Instruction *Load = B.Insert(I->clone());
      Load->mutateType(integerFor(I->getType(), *I));
      Load->dropUnknownNonDebugMetadata();
      replaceAndErase(*I, B.CreateIntToPtr(Load, I->getType()));
    } else if (isa<StoreInst>(I) &&
               I->getOperand(0)->getType()->isPointerTy()) {
      Value *Stored = I->getOperand(0);
      I->setOperand(
          0, B.CreatePtrToInt(Stored, integerFor(Stored->getType(), *I)));
    }
  }
  // A shader's variables are arrays of the words that it uses in any case.
  if (HasNarrow && !Target.isVulkan())
    padVariables(M);
  return PreservedAnalyses::none();
}

} // namespace gpucc
