// Brings every thread of a block to every collective operation.
//
// OpenCL needs all work-items at a barrier. HIP lets some leave the kernel
// first, or skip a shuffle, and our warps are made of barriers. So where a
// divergent branch decides on a collective, the code from there to the point at
// which the threads join again is laid out in one line that all of them walk.
//
// Each thread keeps the number of the block that it is to run next. Ordinary
// code is gathered into segments, which a thread enters only if its block is in
// them. A collective is run by all, and told whether the thread is really
// there. A loop with a collective goes round until no thread wants it to. This
// is how a GPU runs one warp, so threads meet where they would on one.
//
// Code outside such a region, and so any kernel with only uniform barriers, is
// left as it is.

#include "ControlFlow.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/PostDominators.h"

using namespace llvm;

namespace gpucc::hip {
namespace {

using Blocks = SmallSetVector<BasicBlock *, 16>;

/// A part of the control-flow graph, for LLVM's graph algorithms.
struct Node {
  BasicBlock *Block = nullptr;
  SmallVector<Node *, 2> Successors;
};

} // namespace
} // namespace gpucc::hip

template <> struct llvm::GraphTraits<gpucc::hip::Node *> {
  using NodeRef = gpucc::hip::Node *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef N) { return N; }
  static ChildIteratorType child_begin(NodeRef N) {
    return N->Successors.begin();
  }
  static ChildIteratorType child_end(NodeRef N) { return N->Successors.end(); }
};

namespace gpucc::hip {

static CallInst *collectiveIn(BasicBlock *Block) {
  auto Found = find_if(*Block, isCollective);
  return Found == Block->end() ? nullptr : cast<CallInst>(&*Found);
}

namespace {

/// One step of the line that the threads walk.
struct Step {
  enum { Segment, Collective, LoopStart, LoopEnd } Kind;
  /// For the end of a loop, its header.
  Blocks Members;
  /// For the end of a loop, whether the whole block meets in it.
  bool MeetsBlock = false;
};

class Region {
public:
  Region(const Blocks &Members, const CollectiveBuilder &Builder)
      : Members(Members), Builder(Builder), Kernel(*Members[0]->getParent()),
        B(Kernel.getContext()) {}

  void layOut(BasicBlock &KernelExit);

private:
  void order(const Blocks &Part);
  void emitSegment(const Blocks &Segment);
  void emitCollective(BasicBlock &Block);
  void divert(BasicBlock &From, BasicBlock &Target, BasicBlock &Via);

  BasicBlock *newBlock() {
    return BasicBlock::Create(B.getContext(), "", &Kernel);
  }
  ConstantInt *numberOf(BasicBlock *Block) {
    return B.getInt32(Numbers.try_emplace(Block, Numbers.size()).first->second);
  }
  Value *next() { return B.CreateLoad(B.getInt32Ty(), Next); }

  const Blocks &Members;
  const CollectiveBuilder &Builder;
  Function &Kernel;
  IRBuilder<> B;
  std::vector<Step> Steps;
  /// An edge to one of these waits for the loop's next round.
  SmallPtrSet<BasicBlock *, 4> Headers;
  /// The blocks that a thread can be waiting to run.
  DenseMap<BasicBlock *, unsigned> Numbers;
  AllocaInst *Next = nullptr;
};

} // namespace

/// Appends \p Part in an order in which every edge leads forwards, but for
/// those that close a loop.
void Region::order(const Blocks &Part) {
  DenseMap<BasicBlock *, Node> Graph(Part.size());
  Node Root;
  for (BasicBlock *Block : Part)
    Graph[Block].Block = Block;
  for (BasicBlock *Block : Part) {
    Root.Successors.push_back(&Graph[Block]);
    for (BasicBlock *Successor : successors(Block))
      if (Part.contains(Successor) && !Headers.contains(Successor))
        Graph[Block].Successors.push_back(&Graph[Successor]);
  }
  std::vector<Blocks> Components;
  for (auto Cycle = scc_begin(&Root); (*Cycle)[0] != &Root; ++Cycle) {
    Components.emplace_back();
    for (const Node *N : reverse(*Cycle))
      Components.back().insert(N->Block);
  }

  for (const Blocks &Component : reverse(Components)) {
    if (none_of(Component, collectiveIn)) {
      if (Steps.empty() || Steps.back().Kind != Step::Segment)
        Steps.push_back({Step::Segment});
      Steps.back().Members.insert(Component.begin(), Component.end());
    } else if (Component.size() == 1) {
      Steps.push_back({Step::Collective, Component});
    } else {
      BasicBlock *Header = *find_if(Component, [&](BasicBlock *Block) {
        return any_of(predecessors(Block), [&](BasicBlock *From) {
          return !Component.contains(From);
        });
      });
      Headers.insert(Header);
      Steps.push_back({Step::LoopStart});
      order(Component);
      Steps.push_back({Step::LoopEnd});
      Steps.back().Members.insert(Header);
      Steps.back().MeetsBlock = any_of(Component, [](BasicBlock *Block) {
        return any_of(*Block, meetsBlock);
      });
    }
  }
}

/// Makes a thread that would go to \p Target note that, and go to \p Via.
void Region::divert(BasicBlock &From, BasicBlock &Target, BasicBlock &Via) {
  IRBuilder<> Edge(newBlock());
  Edge.CreateStore(numberOf(&Target), Next);
  Edge.CreateBr(&Via);
  From.getTerminator()->replaceSuccessorWith(&Target, Edge.GetInsertBlock());
}

void Region::emitSegment(const Blocks &Segment) {
  BasicBlock *End = newBlock();
  for (BasicBlock *Block : Segment)
    for (BasicBlock *Target : Blocks(succ_begin(Block), succ_end(Block)))
      if (!Segment.contains(Target) || Headers.contains(Target))
        divert(*Block, *Target, *End);

  SwitchInst *Enter = B.CreateSwitch(next(), End);
  for (BasicBlock *Block : Segment)
    if (Numbers.contains(Block))
      Enter->addCase(numberOf(Block), Block);
  B.SetInsertPoint(End);
}

void Region::emitCollective(BasicBlock &Block) {
  Value *Current = next();
  Value *IsActive = B.CreateICmpEQ(Current, numberOf(&Block));
  B.CreateStore(
      B.CreateSelect(IsActive, numberOf(Block.getSingleSuccessor()), Current),
      Next);
  B.CreateBr(&Block);
  Builder.Lower(*collectiveIn(&Block), IsActive);
  Block.getTerminator()->eraseFromParent();
  B.SetInsertPoint(&Block);
}

void Region::layOut(BasicBlock &KernelExit) {
  Next = IRBuilder<>(&*Kernel.front().begin()).CreateAlloca(B.getInt32Ty());
  order(Members);

  // All ways out lead to one block, unless the region never ends.
  BasicBlock *Start = newBlock(), *Exit = &KernelExit;
  for (BasicBlock *Block : Members) {
    for (BasicBlock *From : Blocks(pred_begin(Block), pred_end(Block)))
      if (!Members.contains(From))
        divert(*From, *Block, *Start);
    for (BasicBlock *Target : successors(Block))
      if (!Members.contains(Target))
        Exit = Target;
  }

  B.SetInsertPoint(Start);
  SmallVector<BasicBlock *> Loops;
  for (const Step &S : Steps) {
    if (S.Kind == Step::Segment) {
      emitSegment(S.Members);
    } else if (S.Kind == Step::Collective) {
      emitCollective(*S.Members[0]);
    } else {
      BasicBlock *Following = newBlock();
      if (S.Kind == Step::LoopStart)
        B.CreateBr(Loops.emplace_back(Following));
      else
        B.CreateCondBr(
            Builder.Any(B, B.CreateICmpEQ(next(), numberOf(S.Members[0])),
                        S.MeetsBlock),
            Loops.pop_back_val(), Following);
      B.SetInsertPoint(Following);
    }
  }
  B.CreateBr(Exit);
}

/// The blocks from each divergent branch that decides on a collective to the
/// point where its paths join. Those that touch are one region.
static std::vector<Blocks> findRegions(Function &Kernel,
                                       const BasicBlock &Exit) {
  PostDominatorTree PostDominators(Kernel);
  SmallPtrSet<BasicBlock *, 32> Inside;
  for (BasicBlock *Branch : divergentBranches(Kernel)) {
    const BasicBlock *Join = PostDominators[Branch]->getIDom()->getBlock();
    Blocks Reached;
    Reached.insert(Branch);
    for (size_t I = 0; I < Reached.size() && !Inside.contains(Branch); ++I)
      for (BasicBlock *Successor : successors(Reached[I]))
        if (Successor != Join && Successor != &Exit)
          Reached.insert(Successor);
    if (any_of(Reached, collectiveIn))
      Inside.insert(Reached.begin(), Reached.end());
  }

  EquivalenceClasses<BasicBlock *> Touching;
  for (BasicBlock *Block : Inside)
    for (BasicBlock *Successor : successors(Block))
      Touching.unionSets(Block, Inside.contains(Successor) ? Successor : Block);
  MapVector<BasicBlock *, Blocks> Regions;
  for (BasicBlock &Block : Kernel)
    if (Inside.contains(&Block))
      Regions[Touching.getLeaderValue(&Block)].insert(&Block);
  auto Each = make_second_range(Regions);
  return {Each.begin(), Each.end()};
}

/// A thread that only attends a collective must not take its result.
static void takeResultsAfterwards(Function &Kernel) {
  for (Instruction &I : instructions(Kernel))
    if (isCollective(I) && !I.use_empty()) {
      IRBuilder<> B(&I.getParent()->getSingleSuccessor()->front());
      Value *Taken = B.Insert(new BitCastInst(&I, I.getType()));
      I.replaceUsesWithIf(Taken, [&](Use &U) { return U.getUser() != Taken; });
    }
}

void convergeKernel(Function &Kernel, const CollectiveBuilder &Builder) {
  BasicBlock &Exit = isolate(Kernel, isCollective);
  std::vector<Blocks> Regions = findRegions(Kernel, Exit);
  if (!Regions.empty()) {
    takeResultsAfterwards(Kernel);
    demoteValues(Kernel);
  }
  for (const Blocks &Members : Regions)
    Region(Members, Builder).layOut(Exit);
  for (BasicBlock &Block : Kernel)
    if (CallInst *Uniform = collectiveIn(&Block))
      Builder.Lower(*Uniform, ConstantInt::getTrue(Kernel.getContext()));
}

} // namespace gpucc::hip
