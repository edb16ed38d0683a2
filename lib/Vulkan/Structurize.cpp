// Nests any control flow into SPIR-V's selections and loops, without copying a
// block, so that work-items that met at a barrier still do.
//
// Each loop gets a header, a continue block and a merge block of its own. Edges
// to the last two may leave any selection, as may returns, so they are ignored,
// and what remains of a loop's body has no cycle.
//
// There, an arm of a branch is the blocks that only its edge leads to. If the
// two arms go on to one block, that is the merge. If they go on to several,
// they note which in a flag and meet in a new block, which branches on it. This
// is the branch restructuring of Bahmann and others, "Perfect
// Reconstructability of Control Flow from Demand Dependence Graphs". Code that
// is structured already gets no flag.
//
// Needs reducible control flow without switches, and loops with one exit.
// Leaves each function's constructs in the Shader.

#include "Shader.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace gpucc::vulkan {
namespace {

using Blocks = SetVector<BasicBlock *>;
using Construct = Structure::Construct;

class Structurizer {
public:
  explicit Structurizer(Function &F) : F(F) {}
  Structure run();

private:
  struct Arm {
    size_t Size = 0;
    /// The edges that leave it lead from these to those.
    Blocks From, To;
  };

  void prepareLoop(Loop &L, DominatorTree &Dominators, LoopInfo &Loops);
  /// Orders the blocks from \p First up to \p Stop, inside the loop \p In.
  void walk(BasicBlock *First, BasicBlock *Stop, Construct In);
  Arm findArm(BasicBlock *Branch, BasicBlock *First, BasicBlock *Stop,
              Construct In) const;
  BasicBlock *makeMerge(BasicBlock *Branch, BasicBlock *Stop, Construct In);
  void repairDominance();

  Function &F;
  Structure Result;
  DenseMap<const BasicBlock *, Construct> LoopsByHeader;
  /// In a topological order of the blocks that there were at first.
  DenseMap<const BasicBlock *, size_t> Ranks;
  bool HasFlags = false;
};

} // namespace

static bool leaves(const BasicBlock *Target, Construct Loop) {
  return Target == Loop.Merge || Target == Loop.Continue;
}

void Structurizer::prepareLoop(Loop &L, DominatorTree &Dominators,
                               LoopInfo &Loops) {
  auto Gather = [&](BasicBlock *Target) {
    Blocks Inside;
    for (BasicBlock *From : predecessors(Target))
      if (L.contains(From))
        Inside.insert(From);
    return SplitBlockPredecessors(Target, Inside.getArrayRef(), "", &Dominators,
                                  &Loops);
  };
  BasicBlock *Header = L.getHeader();
  SplitBlock(Header, Header->getFirstNonPHI(), &Dominators, &Loops);
  Construct &Own = LoopsByHeader[Header];
  Own.Continue = Gather(Header);
  if (BasicBlock *Exit = L.getUniqueExitBlock()) {
    Own.Merge = Gather(Exit);
  } else {
    Own.Merge = BasicBlock::Create(F.getContext(), "", &F);
    IRBuilder<>(Own.Merge).CreateUnreachable();
  }
}

Structurizer::Arm Structurizer::findArm(BasicBlock *Branch, BasicBlock *First,
                                        BasicBlock *Stop, Construct In) const {
  // A block joins when the last edge to it, other than a back edge, has come.
  MapVector<BasicBlock *, SmallVector<BasicBlock *, 2>> Arrived;
  SmallPtrSet<BasicBlock *, 16> Members;
  SmallVector<BasicBlock *> Worklist;
  auto Follow = [&](BasicBlock *From, BasicBlock *To) {
    if (leaves(To, In) || Members.contains(To))
      return;
    Arrived[To].push_back(From);
    if (To != Stop &&
        To->hasNPredecessors(Arrived[To].size() + LoopsByHeader.contains(To))) {
      Members.insert(To);
      Worklist.push_back(To);
    }
  };
  Follow(Branch, First);
  while (!Worklist.empty()) {
    BasicBlock *Block = Worklist.pop_back_val();
    for (BasicBlock *Next : successors(Block))
      Follow(Block, Next);
  }

  Arm Found = {Members.size()};
  for (const auto &[To, From] : Arrived)
    if (!Members.contains(To)) {
      Found.To.insert(To);
      Found.From.insert(From.begin(), From.end());
    }
  return Found;
}

BasicBlock *Structurizer::makeMerge(BasicBlock *Branch, BasicBlock *Stop,
                                    Construct In) {
  BasicBlock *First[2];
  Arm Arms[2];
  for (unsigned I : {0, 1}) {
    First[I] = Branch->getTerminator()->getSuccessor(I);
    Arms[I] = findArm(Branch, First[I], Stop, In);
  }
  // If one arm never comes back, the other can follow it, and need not nest.
  unsigned Smaller = Arms[1].Size < Arms[0].Size;
  for (unsigned I : {Smaller, 1 - Smaller})
    if (Arms[I].To.empty() && Arms[1 - I].Size)
      return First[1 - I];

  Blocks &From = Arms[0].From, &To = Arms[0].To;
  From.set_union(Arms[1].From);
  To.set_union(Arms[1].To);
  // A block can be the merge of only one construct.
  if (To.size() == 1)
    return To[0] == Stop ? SplitBlockPredecessors(Stop, From.getArrayRef(), "")
                         : To[0];

  // Testing for the earliest target first keeps the tests from nesting.
  auto Targets = To.takeVector();
  stable_sort(Targets, [&](BasicBlock *A, BasicBlock *B) {
    return std::pair(A == Stop, Ranks.lookup(A)) <
           std::pair(B == Stop, Ranks.lookup(B));
  });
  SmallVector<BasicBlock *> Tests;
  HasFlags = true;
  return CreateControlFlowHub(nullptr, Tests, From,
                              Blocks(Targets.begin(), Targets.end()), "flow");
}

void Structurizer::walk(BasicBlock *First, BasicBlock *Stop, Construct In) {
  for (BasicBlock *Block = First; Block != Stop && !leaves(Block, In);) {
    Result.Order.push_back(Block);
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Branch)
      return;
    if (Construct Loop = LoopsByHeader.lookup(Block); Loop.Merge) {
      Result.Constructs[Block] = Loop;
      walk(Branch->getSuccessor(0), nullptr, Loop);
      Result.Order.push_back(Loop.Continue);
      Block = Loop.Merge;
    } else if (Branch->isUnconditional() ||
               leaves(Branch->getSuccessor(1), In)) {
      Block = Branch->getSuccessor(0);
    } else if (leaves(Branch->getSuccessor(0), In)) {
      Block = Branch->getSuccessor(1);
    } else {
      BasicBlock *Merge = Result.Constructs[Block].Merge =
          makeMerge(Block, Stop, In);
      for (BasicBlock *Arm : to_vector(successors(Block)))
        walk(Arm, Merge, In);
      Block = Merge;
    }
  }
}

/// A flag opens paths that are never taken, and on which a value is not
/// defined.
void Structurizer::repairDominance() {
  DominatorTree Dominators(F);
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    SmallVector<Use *> Broken;
    for (Use &U : I->uses())
      if (!Dominators.dominates(I, U))
        Broken.push_back(&U);
    if (Broken.empty())
      continue;
    SSAUpdater Updater;
    Updater.Initialize(I->getType(), "");
    Updater.AddAvailableValue(I->getParent(), I);
    for (Use *U : Broken)
      Updater.RewriteUse(*U);
  }
}

Structure Structurizer::run() {
  for (BasicBlock &Block : F)
    if (auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
        Branch && Branch->isConditional() &&
        Branch->getSuccessor(0) == Branch->getSuccessor(1))
      ConstantFoldTerminator(&Block);

  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  for (Loop *L : Loops.getLoopsInPreorder())
    prepareLoop(*L, Dominators, Loops);
  for (auto [Rank, Block] :
       enumerate(ReversePostOrderTraversal<Function *>(&F)))
    Ranks[Block] = Rank;
  walk(&F.getEntryBlock(), nullptr, {});
  if (HasFlags)
    repairDominance();
  return std::move(Result);
}

PreservedAnalyses StructurizePass::run(Module &M, ModuleAnalysisManager &) {
  return forEachDefinition(
      M, [&](Function &F) { S.Structures[&F] = Structurizer(F).run(); });
}

} // namespace gpucc::vulkan
