// Puts a kernel in a form in which its blocks can be joined anew.

#include "gpucc/Transforms/Divergence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc {

bool canGoRound(const Loop &L, function_ref<bool(BasicBlock *)> Avoided) {
  SmallSetVector<BasicBlock *, 8> Reached;
  Reached.insert(L.getHeader());
  for (size_t I = 0; I < Reached.size(); ++I) {
    BasicBlock *Block = Reached[I];
    if (!L.contains(Block) || Avoided(Block))
      continue;
    if (is_contained(successors(Block), L.getHeader()))
      return true;
    Reached.insert(succ_begin(Block), succ_end(Block));
  }
  return false;
}

BasicBlock &isolate(Function &Kernel,
                    function_ref<bool(const Instruction &)> Wanted) {
  removeUnreachableBlocks(Kernel);
  Kernel.front().splitBasicBlock(Kernel.front().getFirstNonPHIOrDbgOrAlloca());
  BasicBlock *Exit = BasicBlock::Create(Kernel.getContext(), "", &Kernel);
  SmallVector<Instruction *> Isolated;
  for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
    if (Wanted(I)) {
      Isolated.push_back(&I);
    } else if (isa<ReturnInst, UnreachableInst>(I)) {
      IRBuilder<>(&I).CreateBr(Exit);
      I.eraseFromParent();
    } else if (I.isLifetimeStartOrEnd()) {
      I.eraseFromParent();
    }
  }
  IRBuilder<>(Exit).CreateRetVoid();
  for (Instruction *I : Isolated)
    I->getParent()->splitBasicBlock(I)->splitBasicBlock(I->getNextNode());
  return *Exit;
}

void demoteValues(Function &Kernel) {
  SmallVector<Instruction *> Escaping;
  SmallVector<PHINode *> Phis;
  for (Instruction &I : instructions(Kernel)) {
    if (!isa<AllocaInst>(I) && any_of(I.users(), [&](const User *U) {
          return isa<PHINode>(U) ||
                 cast<Instruction>(U)->getParent() != I.getParent();
        }))
      Escaping.push_back(&I);
    if (auto *Phi = dyn_cast<PHINode>(&I))
      Phis.push_back(Phi);
  }
  SmallVector<AllocaInst *> Slots;
  for (Instruction *I : Escaping)
    Slots.push_back(DemoteRegToStack(*I));
  for (PHINode *Phi : Phis)
    Slots.push_back(DemotePHIToStack(Phi));
  // A runtime may take a value that is undefined in some threads for one that
  // it can compute again in all of them.
  for (AllocaInst *Slot : Slots)
    if (Slot)
      IRBuilder<>(&*Kernel.front().getFirstNonPHIOrDbgOrAlloca())
          .CreateStore(Constant::getNullValue(Slot->getAllocatedType()), Slot);
}

} // namespace gpucc
