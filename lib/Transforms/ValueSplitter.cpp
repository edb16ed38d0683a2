#include "ValueSplitter.h"
#include "gpucc/Support/Diagnostics.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;

namespace gpucc {

bool ValueSplitter::needsRewrite(const Instruction &I) const {
  return isSplit(I.getType()) || any_of(I.operands(), [&](Value *Operand) {
           return isSplit(Operand->getType());
         });
}

Parts ValueSplitter::partsOf(Value *V) {
  if (auto Known = Split.find(V); Known != Split.end())
    return Known->second;
  if (!isSplit(V->getType()))
    return split(V);
  if (auto *Expression = dyn_cast<ConstantExpr>(V)) {
    Instruction *I = B.Insert(Expression->getAsInstruction());
    std::optional<Parts> Result = rewrite(*I);
    I->eraseFromParent();
    if (Result)
      return *Result;
  } else if (isa<Constant>(V)) {
    return split(V);
  }
  Diags.error(*B.GetInsertPoint(),
              "SPIR-V has no type like " + quotedType(*V->getType()));
  return split(PoisonValue::get(V->getType()));
}

std::pair<Value *, Align> ValueSplitter::addressAt(Instruction &Access,
                                                   uint64_t Offset) {
  Value *Base = getLoadStorePointerOperand(&Access);
  return {
      B.CreatePtrAdd(
          Base, ConstantInt::get(Layout.getIndexType(Base->getType()), Offset)),
      commonAlignment(getLoadStoreAlignment(&Access), Offset)};
}

void ValueSplitter::replace(Instruction &I) {
  B.SetInsertPoint(&I);
  Type *T = I.getType();
  std::optional<Parts> Result;
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    // The builder would draw conclusions from a phi that has no inputs yet, so
    // a load, about which nothing is known, stands in for each part.
    B.SetInsertPoint(Phi->getParent()->getFirstInsertionPt());
    Result = split(PoisonValue::get(T));
    for (Value *&Part : *Result)
      Part = B.CreateLoad(Part->getType(), PoisonValue::get(B.getPtrTy()));
  } else if (!I.isAtomic()) {
    Result = rewrite(I);
  }

  if (!Result) {
    Type *Odd = T;
    for (Value *Operand : I.operands())
      if (isSplit(Operand->getType()))
        Odd = Operand->getType();
    Diags.error(I, "SPIR-V has no type like " + quotedType(*Odd) +
                       " for this " +
                       (I.isAtomic() ? "atomic operation" : I.getOpcodeName()));
    if (isSplit(T))
      Split[&I] = split(PoisonValue::get(T));
  } else if (isSplit(T)) {
    Split[&I] = std::move(*Result);
  } else if (!T->isVoidTy()) {
    I.replaceAllUsesWith(join(*Result, T));
  }
}

void ValueSplitter::connect(PHINode &Phi, StandIns &Finished) {
  SmallVector<PHINode *, 4> Phis;
  B.SetInsertPoint(&Phi);
  for (Value *StandIn : Split[&Phi]) {
    Phis.push_back(B.CreatePHI(StandIn->getType(), Phi.getNumIncomingValues()));
    Finished.emplace_back(cast<Instruction>(StandIn), Phis.back());
  }
  // A block that is listed twice must bring the same value both times.
  SmallDenseMap<BasicBlock *, Parts> Incoming;
  for (auto [Block, Value] : zip(Phi.blocks(), Phi.incoming_values())) {
    B.SetInsertPoint(Block->getTerminator());
    if (!Incoming.contains(Block))
      Incoming[Block] = partsOf(Value);
    for (auto [Part, From] : zip(Phis, Incoming[Block]))
      Part->addIncoming(From, Block);
  }
}

void ValueSplitter::run(Function &F) {
  if (none_of(instructions(F), [&](Instruction &I) { return needsRewrite(I); }))
    return;

  // In this order every operand but a phi's is split before it is used.
  std::vector<Instruction *> Old;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      if (needsRewrite(I))
        Old.push_back(&I);

  for (Instruction *I : Old)
    replace(*I);
  StandIns Finished;
  for (Instruction *I : Old)
    if (auto *Phi = dyn_cast<PHINode>(I))
      connect(*Phi, Finished);
  for (auto [StandIn, Phi] : Finished)
    replaceAndErase(*StandIn, Phi);

  Split.clear();
  for (Instruction *I : Old) {
    // A terminator that could not be replaced still has to end its block.
    if (I->isTerminator() && I->getNumOperands() &&
        (!I->getPrevNode() || !I->getPrevNode()->isTerminator()))
      continue;
    replaceAndErase(*I, PoisonValue::get(I->getType()));
  }
}

} // namespace gpucc
