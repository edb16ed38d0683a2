// Tells whether a thread at one place in a kernel may be on its way to another.

#include "ControlFlow.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace gpucc::hip {
namespace {

/// What a branch must have found for a thread to come to some block.
struct Guard {
  Value *Condition;
  bool Holds;
  const Loop *Within;
};

} // namespace

Precedence::Precedence(const Shape &Kernel, ArrayRef<BasicBlock *> Stops)
    : Kernel(Kernel), Stops(Stops) {
  for (const BasicBlock *Block : Kernel.Order)
    Ahead[Block].resize(Stops.size());
  for (auto [Index, Stop] : enumerate(Stops))
    Ahead[Stop].set(Index);
  for (const BasicBlock *Block : reverse(Kernel.Order))
    for (const BasicBlock *Next : successors(Block))
      Ahead[Block] |= beyond(Block, Next);
}

BitVector Precedence::beyond(const BasicBlock *From,
                             const BasicBlock *To) const {
  if (Kernel.Position.at(To) > Kernel.Position.at(From))
    return Ahead.at(To);
  BitVector Found(Stops.size());
  SmallVector<Loop::Edge> Exits;
  if (Kernel.Loops.isLoopHeader(To))
    Kernel.Loops.getLoopFor(To)->getExitEdges(Exits);
  for (auto [Inside, Outside] : Exits)
    Found |= beyond(Inside, Outside);
  return Found;
}

static SmallVector<Guard> guardsOf(BasicBlock *Stop, const Shape &Kernel) {
  SmallVector<Guard> Guards;
  for (const DomTreeNode *Node = Kernel.Dominators[Stop]; Node->getIDom();
       Node = Node->getIDom()) {
    BasicBlock *From = Node->getIDom()->getBlock(), *To = Node->getBlock();
    auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
    if (!Branch || !Branch->isConditional() ||
        !is_contained(successors(From), To) ||
        !Kernel.Dominators.dominates(BasicBlockEdge(From, To), To))
      continue;
    // The exit of a loop tells only of its last round.
    if (const Loop *Within = Kernel.Loops.getLoopFor(From);
        !Within || Within->contains(Stop))
      Guards.push_back(
          {Branch->getCondition(), Branch->getSuccessor(0) == To, Within});
  }
  using namespace PatternMatch;
  for (size_t I = 0; I < Guards.size(); ++I) {
    Guard Whole = Guards[I];
    Value *Left = nullptr, *Right = nullptr;
    if (Whole.Holds ? match(Whole.Condition,
                            m_LogicalAnd(m_Value(Left), m_Value(Right)))
                    : match(Whole.Condition,
                            m_LogicalOr(m_Value(Left), m_Value(Right))))
      for (Value *Part : {Left, Right})
        Guards.push_back({Part, Whole.Holds, Whole.Within});
  }
  return Guards;
}

/// Null unless \p V is a short computation on threadIdx.x alone.
static Constant *valueInThread(Value *V, unsigned Thread, unsigned Depth = 6) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return dyn_cast<Constant>(V);
  if (is_contained({LocalIndex, ThreadIndex}, calleeName(*I)) &&
      I->getOperand(0) == Constant::getNullValue(I->getOperand(0)->getType()))
    return ConstantInt::get(I->getType(), Thread);
  if (!Depth || !isa<BinaryOperator, CastInst, ICmpInst, SelectInst>(I))
    return nullptr;
  SmallVector<Constant *, 3> Operands;
  for (Value *Operand : I->operands())
    if (!Operands.emplace_back(valueInThread(Operand, Thread, Depth - 1)))
      return nullptr;
  return ConstantFoldInstOperands(I, Operands, I->getDataLayout());
}

/// All threads, if that cannot be told.
const BitVector &Precedence::threadsWhere(Value *Condition, bool Holds) {
  auto [Entry, IsNew] =
      Threads.try_emplace({Condition, Holds}, MaxBlockSize, true);
  for (unsigned Thread = 0; IsNew && Thread < MaxBlockSize; ++Thread) {
    Constant *Known = valueInThread(Condition, Thread);
    if (!Known)
      break;
    Entry->second[Thread] = Known->isOneValue() == Holds;
  }
  return Entry->second;
}

bool Precedence::areExclusive(unsigned Stop, unsigned Other) {
  SmallVector<Guard> Ours = guardsOf(Stops[Stop], Kernel),
                     Theirs = guardsOf(Stops[Other], Kernel);
  BitVector AtBoth(MaxBlockSize, true);
  for (const Guard &G : concat<Guard>(Ours, Theirs))
    AtBoth &= threadsWhere(G.Condition, G.Holds);
  return AtBoth.none() || any_of(Ours, [&](const Guard &A) {
           return any_of(Theirs, [&](const Guard &B) {
             return A.Within == B.Within &&
                    isImpliedCondition(A.Condition, B.Condition,
                                       Stops[Stop]->getDataLayout(),
                                       A.Holds) == !B.Holds;
           });
         });
}

} // namespace gpucc::hip
