// Runs the threads of a block as coroutines, where they depend on each other's
// progress: one waits for another in a loop, or warps with different roles pair
// barriers that are at different places in the code.
//
// OpenCL lets other work-items run only at a barrier, and all have to be at the
// same one. So the kernel becomes one loop around one meeting. Before it, each
// thread runs from where it has stopped to its next stop: a collective, or the
// end of a round in a loop that waits or has collectives. In the meeting, which
// is in devicelib/hip/spirv/Turns.cl, it learns whether it may go on.
//
// A thread stays while another that it has to meet may still be on its way. So
// threads that have parted join again where they would on a GPU.

#include "ControlFlow.h"
#include "gpucc/Transforms/Turns.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc::hip {

using Stops = MapVector<BasicBlock *, StopKind>;

/// Whether a branch sends threads to barriers of which neither is on the way to
/// the other.
static bool hasRoles(Function &Kernel, const Shape &Blocks) {
  SmallVector<BasicBlock *> Barriers(make_filter_range(
      Blocks.Order, [](BasicBlock *B) { return any_of(*B, meetsBlock); }));
  if (Barriers.size() < 2)
    return false;
  Precedence Order(Blocks, Barriers);
  DenseSet<std::pair<unsigned, unsigned>> Seen;
  auto AreApart = [&](unsigned A, unsigned B) {
    return Seen.insert({A, B}).second &&
           ((!Order.leadsTo(A, B) && !Order.leadsTo(B, A)) ||
            Order.areExclusive(A, B));
  };
  for (BasicBlock *Branch : divergentBranches(Kernel)) {
    BitVector All(Barriers.size());
    for (BasicBlock *Next : successors(Branch))
      All |= Order.beyond(Branch, Next);
    for (BasicBlock *Next : successors(Branch)) {
      BitVector Taken = Order.beyond(Branch, Next), Left = All;
      Left.reset(Taken);
      for (unsigned A : Left.set_bits())
        if (any_of(Taken.set_bits(),
                   [&](unsigned B) { return AreApart(A, B); }))
          return true;
    }
  }
  return false;
}

bool needsTurns(Function &Kernel) {
  Shape Blocks(Kernel);
  return !findWaits(Blocks.Loops).empty() || hasRoles(Kernel, Blocks);
}

static const Value *objectOf(Instruction &Access) {
  const Value *Address = commonAddressOf(Access);
  return Address ? getUnderlyingObject(Address, /*MaxLookup=*/0) : nullptr;
}

static bool mayEndWait(BasicBlock &From, const Wait &W) {
  return any_of(instructions(*From.getParent()), [&](Instruction &I) {
    return !isa<LoadInst>(I) && !is_contained(W.Polls, &I) &&
           any_of(W.Polls,
                  [&](auto *P) { return objectOf(*P) == objectOf(I); }) &&
           isPotentiallyReachable(&From, I.getParent());
  });
}

/// Lanes that skip a stop must not run ahead of those that are at it, so they
/// get one where they join. Returns those at which they cannot stay for ever.
static SmallPtrSet<const Instruction *, 4> addJoins(Function &Kernel) {
  Shape Blocks(Kernel);
  std::vector<Wait> Waits = findWaits(Blocks.Loops);
  PostDominatorTree PostDominators(Kernel);
  MapVector<BasicBlock *, bool> Joins;
  for (BasicBlock *Branch : divergentBranches(Kernel)) {
    BasicBlock *Join = PostDominators[Branch]->getIDom()->getBlock();
    if (!Join)
      continue;
    SmallSetVector<BasicBlock *, 16> Between;
    Between.insert(succ_begin(Branch), succ_end(Branch));
    for (size_t I = 0; I < Between.size(); ++I)
      if (Between[I] != Join)
        Between.insert(succ_begin(Between[I]), succ_end(Between[I]));
    Between.remove(Join);
    if (any_of(Between, [](auto *B) { return any_of(*B, isCollective); }))
      Joins.insert({Join, false});
    // A lane that has taken a lock, or whose turn has come, goes on alone.
    for (const Wait &W : Waits)
      if (Between.contains(W.Spin->getHeader()) && !W.Spin->contains(Branch))
        Joins[Join] |= mayEndWait(*Join, W);
  }
  SmallPtrSet<const Instruction *, 4> Impatient;
  for (auto [Join, MayEndWait] : Joins) {
    IRBuilder<> B(&*Join->getFirstInsertionPt());
    CallInst *Call = callLibraryFunction(B, primitive::SyncWarp, B.getVoidTy());
    if (MayEndWait)
      Impatient.insert(Call);
  }
  return Impatient;
}

/// How many rounds the block may stand still. Another block can end a wait on
/// global memory, so that one gets longer.
static unsigned patienceOf(Function &Kernel) {
  for (const Wait &W : findWaits(Shape(Kernel).Loops))
    for (Instruction *Poll : W.Polls)
      if (objectOf(*Poll)->getType()->getPointerAddressSpace() != LocalSpace)
        return 1 << 13;
  return 8;
}

static Stops makeStops(Function &Kernel,
                       const SmallPtrSetImpl<const Instruction *> &Impatient) {
  Stops Found;
  for (Instruction &I : make_filter_range(instructions(Kernel), isCollective))
    Found[I.getParent()] =
        StringSwitch<StopKind>(calleeName(I))
            .Case(primitive::Exchange, StopExchange)
            .Case(primitive::Ballot, StopBallot)
            .Case(primitive::Reduce, StopReduce)
            .Case(primitive::Barrier, StopBarrier)
            .Case(primitive::Count, StopCount)
            .Default(Impatient.contains(&I) ? StopJoin : StopWarp);
  Shape Blocks(Kernel);
  std::vector<Wait> Waits = findWaits(Blocks.Loops);
  SmallVector<std::tuple<BasicBlock *, SmallVector<BasicBlock *>, StopKind>>
      Rounds;
  for (Loop *L : Blocks.Loops.getLoopsInPreorder()) {
    auto Has = [&](auto Wanted) {
      return any_of(L->blocks(), [&](auto *B) { return any_of(*B, Wanted); });
    };
    if (!Has(isCollective) &&
        none_of(Waits, [&](const Wait &W) { return L->contains(W.Spin); }))
      continue;
    SmallVector<BasicBlock *> Latches;
    L->getLoopLatches(Latches);
    Rounds.emplace_back(L->getHeader(), Latches,
                        Has(meetsBlock) ? StopRound : StopWarp);
  }
  for (auto &[Header, Latches, Kind] : Rounds) {
    BasicBlock *Latch = SplitBlockPredecessors(Header, Latches, "");
    // The stop is a block with nothing in it, and the one after it has the
    // header's phis to feed.
    BasicBlock *Stop = SplitBlock(Latch, Latch->getTerminator());
    SplitBlock(Stop, Stop->getTerminator());
    Found[Stop] = Kind;
  }
  return Found;
}

static GlobalVariable *makePlan(Function &Kernel, const Stops &All) {
  SmallVector<BasicBlock *> Places(make_first_range(All));
  Shape Blocks(Kernel);
  Precedence Order(Blocks, Places);
  // The kernel's end has a row too, and a bit that is never set.
  unsigned Count = Places.size(), Width = 2 + Count / 32;
  std::vector<uint32_t> Words((Count + 1) * size_t(Width));
  for (unsigned Stop = 0; Stop < Count; ++Stop) {
    StopKind Kind = All.lookup(Places[Stop]);
    uint32_t *Row = &Words[Stop * size_t(Width)];
    Row[0] = Kind;
    for (unsigned Other = 0; Other < Count; ++Other)
      if (Order.leadsTo(Other, Stop) &&
          (Kind < StopRound || !Order.areExclusive(Other, Stop)))
        Row[1 + Other / 32] |= 1U << Other % 32;
  }
  Words[Count * size_t(Width)] = StopEnd;
  Constant *Plan = ConstantDataArray::get(Kernel.getContext(), Words);
  return new GlobalVariable(*Kernel.getParent(), Plan->getType(),
                            /*isConstant=*/true, GlobalValue::InternalLinkage,
                            Plan, Kernel.getName() + ".plan", nullptr,
                            GlobalValue::NotThreadLocal, ConstantSpace);
}

void takeTurns(Function &Kernel) {
  unsigned Patience = patienceOf(Kernel);
  SmallPtrSet<const Instruction *, 4> Impatient = addJoins(Kernel);
  BasicBlock &Exit = isolate(Kernel, isCollective);
  Stops All = makeStops(Kernel, Impatient);
  Value *Plan = makePlan(Kernel, All);
  unsigned Count = All.size();
  Value *Threads = addScratch(Kernel, 2 * maxThreadsOf(Kernel));
  Value *Marks = addScratch(Kernel, MarkFirstStop + Count + 1);

  IRBuilder<> B(Kernel.front().getTerminator());
  Type *Word = B.getInt32Ty();
  auto Variable = [&](uint32_t Initial) {
    Value *Slot = IRBuilder<>(&Kernel.front().front()).CreateAlloca(Word);
    B.CreateStore(B.getInt32(Initial), Slot);
    return Slot;
  };
  auto Read = [&](Value *Slot) { return B.CreateLoad(Word, Slot); };
  // A thread resumes after the stop with this number, and stays for any other.
  Value *Resume = Variable(Count), *Stop = Variable(0), *Round = Variable(0);
  Value *Operands[] = {Variable(0), Variable(0)}, *Result = Variable(0);
  callLibraryFunction(B, "__gpucc_start_turns", B.getVoidTy(),
                      {Marks, B.getInt32(Count)});

  for (BasicBlock *Block : make_first_range(All)) {
    auto *Call = dyn_cast<CallInst>(&Block->front());
    if (!Call)
      continue;
    B.SetInsertPoint(Call);
    for (auto [Operand, Slot] : zip(Call->args(), Operands))
      B.CreateStore(B.CreateZExt(Operand, Word), Slot);
    B.SetInsertPoint(&Block->getSingleSuccessor()->front());
    if (!Call->use_empty())
      Call->replaceAllUsesWith(Read(Result));
    Call->eraseFromParent();
  }
  demoteValues(Kernel);

  auto NewBlock = [&] {
    return BasicBlock::Create(B.getContext(), "", &Kernel);
  };
  BasicBlock *Run = NewBlock(), *Meet = NewBlock(), *End = NewBlock();
  B.SetInsertPoint(Run);
  SwitchInst *Choice = B.CreateSwitch(Read(Resume), Meet);
  Choice->addCase(B.getInt32(Count), Kernel.front().getSingleSuccessor());
  Kernel.front().getTerminator()->setSuccessor(0, Run);
  All[&Exit] = StopEnd;
  for (auto [Index, Block] : enumerate(make_first_range(All))) {
    if (Block != &Exit)
      Choice->addCase(B.getInt32(Index), Block->getSingleSuccessor());
    Block->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Block);
    B.CreateStore(B.getInt32(Index), Stop);
    B.CreateBr(Meet);
  }

  B.SetInsertPoint(Meet);
  B.CreateStore(B.CreateAdd(Read(Round), B.getInt32(1)), Round);
  Value *Answer = callLibraryFunction(
      B, "__gpucc_take_turn", B.getInt64Ty(),
      {Threads, Marks, Plan, B.getInt32(Count), B.getInt32(Patience),
       Read(Round), Read(Stop), Read(Operands[0]), Read(Operands[1])});
  auto Says = [&](TurnBit Bit) {
    return B.CreateTrunc(B.CreateLShr(Answer, Bit), B.getInt1Ty());
  };
  B.CreateStore(B.CreateTrunc(Answer, Word), Result);
  B.CreateStore(
      B.CreateSelect(Says(TurnGoesOn), Read(Stop), B.getInt32(Count + 1)),
      Resume);
  B.CreateCondBr(Says(TurnAllEnded), End, Run);
  IRBuilder<>(End).CreateRetVoid();
}

} // namespace gpucc::hip
