// Meets SPIR-V's rules for blocks, where they are stricter than LLVM's.
//
// A phi names each parent once, so several edges from one block to a block with
// phis go through a new block. A block comes after its dominators, and
// variables come first in their function.
//
// Needs no unreachable block. Leaves an order that a later change of the edges
// may undo.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace gpucc {

static void funnelEdges(BasicBlock &From, BasicBlock &To) {
  BasicBlock *Funnel = BasicBlock::Create(From.getContext(), "",
                                          From.getParent(), From.getNextNode());
  BranchInst::Create(&To, Funnel)
      ->setDebugLoc(From.getTerminator()->getDebugLoc());
  From.getTerminator()->replaceSuccessorWith(&To, Funnel);
  for (PHINode &Phi : To.phis()) {
    Value *Incoming = Phi.getIncomingValueForBlock(&From);
    Phi.removeIncomingValueIf(
        [&](unsigned I) { return Phi.getIncomingBlock(I) == &From; },
        /*DeletePHIIfEmpty=*/false);
    Phi.addIncoming(Incoming, Funnel);
  }
}

static void separateRepeatedEdges(BasicBlock &Block) {
  // SPIR-V 1.6 forbids a conditional branch with one target.
  if (auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
      Branch && Branch->isConditional() && all_equal(successors(&Block))) {
    BasicBlock *Target = Branch->getSuccessor(0);
    Target->removePredecessor(&Block, /*KeepOneInputPHIs=*/true);
    IRBuilder<>(Branch).CreateBr(Target);
    Branch->eraseFromParent();
  }
  if (!isa<SwitchInst>(Block.getTerminator()))
    return;
  SmallMapVector<BasicBlock *, unsigned, 8> Edges;
  for (BasicBlock *Successor : successors(&Block))
    ++Edges[Successor];
  for (auto [Successor, Count] : Edges)
    if (Count > 1 && isa<PHINode>(Successor->front()))
      funnelEdges(Block, *Successor);
}

static void orderBlocks(Function &F) {
  DominatorTree Dominators(F);
  SmallPtrSet<const BasicBlock *, 32> Seen;
  bool InOrder = all_of(F, [&](BasicBlock &Block) {
    Seen.insert(&Block);
    DomTreeNode *Node = Dominators.getNode(&Block);
    return !Node || !Node->getIDom() ||
           Seen.contains(Node->getIDom()->getBlock());
  });
  if (!InOrder)
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      if (Block != &F.back())
        Block->moveAfter(&F.back());
}

static void hoistVariables(Function &F) {
  Instruction *Start = &*find_if(
      F.front(), [](const Instruction &I) { return !isa<AllocaInst>(I); });
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Slot = dyn_cast<AllocaInst>(&I);
        Slot && isa<Constant>(Slot->getArraySize()) &&
        (Slot->getParent() != &F.front() || Start->comesBefore(Slot)))
      Slot->moveBefore(Start);
}

PreservedAnalyses LegalizeControlFlowPass::run(Module &M,
                                               ModuleAnalysisManager &) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    for (BasicBlock &Block : F)
      separateRepeatedEdges(Block);
    orderBlocks(F);
    hoistVariables(F);
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
