// Reduces atomic instructions to those of core SPIR-V, which work on integers.
//
// An operation that the target lacks becomes a compare-and-swap loop, which is
// exact, and needs no extension. Pointers are exchanged as integers.

#include "gpucc/SPIRV/Environment.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace gpucc {

static Type *integerFor(Type *T, const Instruction &I) {
  return IntegerType::get(T->getContext(),
                          I.getModule()->getDataLayout().getTypeSizeInBits(T));
}

static void expandToLoop(AtomicRMWInst &Op) {
  Type *T = Op.getType(), *Integer = integerFor(T, Op);
  BasicBlock *Before = Op.getParent();
  BasicBlock *Loop = Before->splitBasicBlock(&Op);
  BasicBlock *After = Loop->splitBasicBlock(&Op);

  IRBuilder<> B(Before->getTerminator());
  LoadInst *First =
      B.CreateAlignedLoad(Integer, Op.getPointerOperand(), Op.getAlign());
  First->setAtomic(AtomicOrdering::Monotonic, Op.getSyncScopeID());

  Loop->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Loop);
  PHINode *Expected = B.CreatePHI(Integer, 2);
  Value *Old = B.CreateBitOrPointerCast(Expected, T);
  Value *New =
      buildAtomicRMWValue(Op.getOperation(), B, Old, Op.getValOperand());
  Value *Swap = B.CreateAtomicCmpXchg(
      Op.getPointerOperand(), Expected, B.CreateBitOrPointerCast(New, Integer),
      Op.getAlign(), Op.getOrdering(),
      AtomicCmpXchgInst::getStrongestFailureOrdering(Op.getOrdering()),
      Op.getSyncScopeID());
  Expected->addIncoming(First, Before);
  Expected->addIncoming(B.CreateExtractValue(Swap, 0), Loop);
  B.CreateCondBr(B.CreateExtractValue(Swap, 1), After, Loop);
  replaceAndErase(Op, Old);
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
  spirv::Capability Needed =
      floatAtomicCapability(IsSum, T->getScalarSizeInBits());
  return Target.allows(Needed) &&
         Target.offersExtension(spirv::ruleOf(Needed).Extensions[0]);
}

static bool isInCoreSPIRV(const AtomicRMWInst &Op) {
  return Op.getType()->isIntegerTy() &&
         !is_contained({AtomicRMWInst::Nand, AtomicRMWInst::UIncWrap,
                        AtomicRMWInst::UDecWrap},
                       Op.getOperation());
}

PreservedAnalyses ExpandAtomicsPass::run(Module &M, ModuleAnalysisManager &) {
  for (Instruction *I : instructionsOf(M)) {
    if (!I->isAtomic())
      continue;
    IRBuilder<> B(I);
    if (auto *Op = dyn_cast<AtomicRMWInst>(I);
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
  return PreservedAnalyses::none();
}

} // namespace gpucc
