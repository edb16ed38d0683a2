// Makes an inner loop of the back edges that pass no barrier.
//
// Two nested loops may have come to share a header. As one loop, a work-item
// that is done with the inner would reach the barrier an iteration early.
//
// Needs reducible control flow. Leaves no loop with back edges of both kinds.

#include "Shader.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc::vulkan {

using Blocks = SetVector<BasicBlock *>;

/// Whether a path from \p Header to \p Latch passes an operation that needs the
/// work-items together.
static bool meetsOthers(const Shader &S, BasicBlock *Header,
                        BasicBlock *Latch) {
  Blocks Body;
  Body.insert(Latch);
  for (size_t I = 0; I < Body.size(); ++I) {
    if (any_of(*Body[I], [&](Instruction &Step) {
          return S.primitiveOf(Step) && cast<CallInst>(Step).isConvergent();
        }))
      return true;
    if (Body[I] != Header)
      Body.insert(pred_begin(Body[I]), pred_end(Body[I]));
  }
  return false;
}

/// The optimiser gathers a loop's back edges in one empty block.
static void scatterBackEdges(const Shader &S, Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  SmallVector<BasicBlock *> Latches;
  for (Loop *L : Loops.getLoopsInPreorder())
    if (BasicBlock *Latch = L->getLoopLatch();
        Latch && Latch != L->getHeader() &&
        Latch->getFirstNonPHI() == Latch->getTerminator() &&
        Latch->getSingleSuccessor() && meetsOthers(S, L->getHeader(), Latch))
      Latches.push_back(Latch);
  for (BasicBlock *Latch : Latches)
    TryToSimplifyUncondBranchFromEmptyBlock(Latch);
}

static void separateQuietLoops(const Shader &S, Function &F) {
  scatterBackEdges(S, F);
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  SmallVector<std::pair<BasicBlock *, Blocks>> Splits;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    BasicBlock *Header = L->getHeader();
    if (L->getNumBackEdges() == 1)
      continue;
    Blocks Outer;
    bool HasQuiet = false, HasLoud = false;
    for (BasicBlock *From : predecessors(Header)) {
      bool IsQuiet = L->contains(From) && !meetsOthers(S, Header, From);
      HasQuiet |= IsQuiet;
      HasLoud |= !IsQuiet && L->contains(From);
      if (!IsQuiet)
        Outer.insert(From);
    }
    if (HasQuiet && HasLoud)
      Splits.emplace_back(Header, std::move(Outer));
  }
  for (const auto &[Header, Outer] : Splits)
    SplitBlockPredecessors(Header, Outer.getArrayRef(), "");
}

PreservedAnalyses SeparateQuietLoopsPass::run(Module &M,
                                              ModuleAnalysisManager &) {
  return forEachDefinition(M, [&](Function &F) { separateQuietLoops(S, F); });
}

} // namespace gpucc::vulkan
