// Puts a kernel in the form that Converge.cpp and TakeTurns.cpp rearrange.

#include "ControlFlow.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc::hip {

Shape::Shape(Function &F) : Dominators(F), Loops(Dominators) {
  // A loop stands among the blocks around it where its header does.
  DenseMap<const Loop *, SmallVector<BasicBlock *>> Members;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    const Loop *Own = Loops.getLoopFor(Block);
    Members[Own].push_back(Block);
    if (Loops.isLoopHeader(Block))
      Members[Own->getParentLoop()].push_back(Block);
  }
  auto Append = [&](auto &Self, const Loop *Outer) -> void {
    for (BasicBlock *Block : Members.at(Outer)) {
      if (const Loop *Inner = Loops.getLoopFor(Block); Inner != Outer) {
        Self(Self, Inner);
        continue;
      }
      Position[Block] = Order.size();
      Order.push_back(Block);
    }
  };
  Append(Append, nullptr);
}

BasicBlock &isolateCollectives(Function &Kernel) {
  removeUnreachableBlocks(Kernel);
  Kernel.front().splitBasicBlock(Kernel.front().getFirstNonPHIOrDbgOrAlloca());
  BasicBlock *Exit = BasicBlock::Create(Kernel.getContext(), "", &Kernel);
  SmallVector<Instruction *> Collectives;
  for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
    if (isCollective(I)) {
      Collectives.push_back(&I);
    } else if (isa<ReturnInst, UnreachableInst>(I)) {
      IRBuilder<>(&I).CreateBr(Exit);
      I.eraseFromParent();
    } else if (I.isLifetimeStartOrEnd()) {
      I.eraseFromParent();
    }
  }
  IRBuilder<>(Exit).CreateRetVoid();
  for (Instruction *I : Collectives)
    I->getParent()->splitBasicBlock(I)->splitBasicBlock(I->getNextNode());
  return *Exit;
}

void demoteValues(Function &Kernel) {
  // A thread that only attends a collective must not take its result.
  for (Instruction &I : instructions(Kernel))
    if (isCollective(I) && !I.use_empty()) {
      IRBuilder<> B(&I.getParent()->getSingleSuccessor()->front());
      Value *Taken = B.Insert(new BitCastInst(&I, I.getType()));
      I.replaceUsesWithIf(Taken, [&](Use &U) { return U.getUser() != Taken; });
    }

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

} // namespace gpucc::hip
