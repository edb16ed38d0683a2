// Finds the loops in which a thread waits for another.
//
// Such a loop branches on memory that it reads again and again at one address,
// and it can go round without anything that would bring its end nearer. The
// loop of a lock-free update is not one: it fails only if another has
// succeeded.

#include "ControlFlow.h"

using namespace llvm;

namespace gpucc::hip {

using Slice = SmallSetVector<Instruction *, 16>;

/// What \p Values are computed from inside the loop.
static Slice sliceOf(ArrayRef<Value *> Values, const Loop &L) {
  Slice Parts;
  auto Add = [&](Value *V) {
    if (auto *I = dyn_cast<Instruction>(V); I && L.contains(I))
      Parts.insert(I);
  };
  for_each(Values, Add);
  for (size_t I = 0; I < Parts.size(); ++I)
    for_each(Parts[I]->operand_values(), Add);
  return Parts;
}

static bool varies(Value *V, const Loop &L) {
  return any_of(sliceOf(V, L), [](Instruction *Part) {
    return isa<PHINode>(Part) || Part->isAtomic() || Part->isVolatile();
  });
}

/// Doing it a second time changes nothing.
static bool isIdempotent(const AtomicRMWInst &Update) {
  const auto *Operand = dyn_cast<Constant>(Update.getValOperand());
  return (Operand && Operand->isNullValue()) ||
         is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::And,
                       AtomicRMWInst::Or, AtomicRMWInst::Min,
                       AtomicRMWInst::Max, AtomicRMWInst::UMin,
                       AtomicRMWInst::UMax},
                      Update.getOperation());
}

bool mayPoll(Instruction &I) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return (I.isAtomic() || I.isVolatile()) && !I.use_empty() &&
         commonAddressOf(I) && (!Update || isIdempotent(*Update));
}

/// It is the same in each round, and the optimiser has to leave it there.
static bool isPoll(Instruction &I, const Loop &L, bool HasFence) {
  return (mayPoll(I) || (HasFence && isa<LoadInst>(I) && commonAddressOf(I))) &&
         none_of(I.operand_values(), [&](Value *V) { return varies(V, L); });
}

/// Whether a counter, or the like, ends the loop whatever is polled. One that
/// does nothing else only limits how long the thread is willing to wait.
static bool endsByItself(const Loop &L, ArrayRef<Instruction *> Polls) {
  bool OnlyPolls = hasNItemsOrLess(L.getHeader()->phis(), 1) &&
                   all_of(L.blocks(), [&](BasicBlock *Block) {
                     return all_of(*Block, [&](Instruction &I) {
                       return !I.mayReadOrWriteMemory() || isFence(I) ||
                              is_contained(Polls, &I);
                     });
                   });
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  SmallVector<Value *> Exits;
  for (BasicBlock *Block : Exiting)
    Exits.push_back(Block->getTerminator());
  Slice Decisive = sliceOf(Exits, L);
  auto IsPolled = [&](Instruction *I) { return is_contained(Polls, I); };
  if (OnlyPolls && any_of(Decisive, IsPolled))
    return false;

  return any_of(L.getHeader()->phis(), [&](PHINode &Counter) {
    return Decisive.contains(&Counter) &&
           all_of(Counter.incoming_values(), [&](Use &Next) {
             if (!L.contains(Counter.getIncomingBlock(Next)))
               return true;
             Slice Step = sliceOf(Next.get(), L);
             return !isa<PHINode>(Next) && Step.contains(&Counter) &&
                    none_of(Step, IsPolled);
           });
  });
}

/// Whether there is a way round the loop on which no atomic gets it further,
/// and no barrier lets the other threads run.
static bool canIdle(const Loop &L, const Slice &Decisive,
                    ArrayRef<Instruction *> Polls) {
  return canGoRound(L, [&](BasicBlock *Block) {
    return any_of(*Block, [&](Instruction &I) {
      return meetsBlock(I) ||
             (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) &&
              Decisive.contains(&I) && !is_contained(Polls, &I));
    });
  });
}

std::vector<Wait> findWaits(const LoopInfo &Loops) {
  std::vector<Wait> Waits;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    SmallVector<Value *> Branches;
    bool HasFence = false;
    for (BasicBlock *Block : L->blocks()) {
      Branches.push_back(Block->getTerminator());
      HasFence |= any_of(*Block, [](Instruction &I) {
        return isFence(I) || calleeName(I) == primitive::SyncWarp;
      });
    }
    Slice Decisive = sliceOf(Branches, *L);
    Wait W = {L};
    for (Instruction *I : Decisive)
      if (isPoll(*I, *L, HasFence))
        W.Polls.push_back(I);
    if (!W.Polls.empty() && !endsByItself(*L, W.Polls) &&
        canIdle(*L, Decisive, W.Polls))
      Waits.push_back(std::move(W));
  }
  return Waits;
}

} // namespace gpucc::hip
