// Keeps a load on its side of a barrier.
//
// Where a value is needed after a barrier, PoCL 7.1 computes it again there,
// and repeats its loads although memory has changed. That breaks every scan,
// and our own shuffles. It leaves a volatile load alone. Such a load is not
// vectorised, so only those become volatile whose value outlives a barrier and
// whose memory may be written afterwards.

#include "Internal.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace gpucc::hip {

static bool mayOverwrite(const Instruction &I, const Value *Object) {
  if (!I.mayWriteToMemory() || isa<LoadInst>(I) || isBarrier(I))
    return false;
  const auto *Store = dyn_cast<StoreInst>(&I);
  if (!Store)
    return true;
  const Value *Other =
      getUnderlyingObject(Store->getPointerOperand(), /*MaxLookup=*/0);
  unsigned Ours = Object->getType()->getPointerAddressSpace(),
           Theirs = Other->getType()->getPointerAddressSpace();
  if (Ours != Theirs && Ours != GenericSpace && Theirs != GenericSpace)
    return false;
  return Other == Object || !isIdentifiedObject(Other) ||
         !isIdentifiedObject(Object);
}

/// Otherwise PoCL may have saved \p Part, and need not compute it again.
static bool servesOnly(const Instruction &Part, const Instruction &User) {
  if (!Part.hasOneUse())
    return false;
  const Instruction *I = &Part;
  while (I && I != &User && !isBarrier(*I))
    I = I->getNextNode();
  return I == &User;
}

/// PoCL computes a value again only from about ten instructions, and not from
/// a real number that a loop accumulates.
static bool mayBeRecomputed(const Instruction &Value) {
  constexpr size_t MaxInstructions = 16;
  SmallSetVector<const Instruction *, MaxInstructions> Parts;
  Parts.insert(&Value);
  for (size_t I = 0; I < Parts.size(); ++I) {
    if (const auto *Phi = dyn_cast<PHINode>(Parts[I]);
        Parts.size() > MaxInstructions ||
        (Phi && Phi->getType()->isFPOrFPVectorTy() &&
         !Phi->hasConstantOrUndefValue()))
      return false;
    if (!isa<LoadInst, PHINode>(Parts[I]) &&
        Parts[I]->getType() == Value.getType())
      for (const Use &Operand : Parts[I]->operands())
        if (const auto *Part = dyn_cast<Instruction>(Operand);
            Part && (isa<PHINode>(Part) || servesOnly(*Part, *Parts[I])))
          Parts.insert(Part);
  }
  return true;
}

/// A value that its own block does not need is moved to where it is needed,
/// however large it is. That leaves only its loads before the barrier.
static bool maySink(const Instruction &Value) {
  SmallSetVector<const Instruction *, 16> Moved;
  Moved.insert(&Value);
  for (size_t I = 0; I < Moved.size(); ++I) {
    if (Moved[I]->mayHaveSideEffects() || Moved[I]->isTerminator())
      return false;
    for (const Use &U : Moved[I]->uses()) {
      const auto *User = cast<Instruction>(U.getUser());
      if (const auto *Phi = dyn_cast<PHINode>(User))
        User = Phi->getIncomingBlock(U)->getTerminator();
      if (User->getParent() == Value.getParent())
        Moved.insert(User);
    }
  }
  return true;
}

/// Where the load's value, or one that is computed from it alone, is needed.
static SmallPtrSet<const Instruction *, 16> usesOf(const LoadInst &Load) {
  SmallPtrSet<const Instruction *, 16> Uses;
  SmallVector<const Instruction *> Values = {&Load};
  while (!Values.empty())
    for (const Use &U : Values.pop_back_val()->uses()) {
      const auto *User = cast<Instruction>(U.getUser());
      if (const auto *Phi = dyn_cast<PHINode>(User);
          Phi && !Phi->hasConstantOrUndefValue())
        Uses.insert(Phi->getIncomingBlock(U)->getTerminator());
      else if (Uses.insert(User).second && !User->mayHaveSideEffects() &&
               (mayBeRecomputed(*User) || maySink(*User)))
        Values.push_back(User);
    }
  return Uses;
}

static bool isAtRisk(const LoadInst &Load) {
  const Value *Object =
      getUnderlyingObject(Load.getPointerOperand(), /*MaxLookup=*/0);
  if (Object->getType()->getPointerAddressSpace() == PrivateSpace)
    return false;
  SmallPtrSet<const Instruction *, 16> Uses = usesOf(Load);

  // Walks on from the load, and remembers whether it has passed a barrier.
  using Position = std::pair<const Instruction *, unsigned>;
  SmallSetVector<Position, 16> Starts;
  Starts.insert({Load.getNextNode(), false});
  bool IsUsedAfter = false, IsOverwritten = false;
  for (size_t Index = 0; Index < Starts.size(); ++Index) {
    auto [I, HasPassed] = Starts[Index];
    for (; I && I != &Load; I = I->getNextNode()) {
      HasPassed |= isBarrier(*I);
      IsUsedAfter |= HasPassed && Uses.contains(I);
      IsOverwritten = IsOverwritten || mayOverwrite(*I, Object);
      if (IsUsedAfter && IsOverwritten)
        return true;
      if (I->isTerminator())
        for (const BasicBlock *Next : successors(I))
          Starts.insert({&Next->front(), HasPassed});
    }
  }
  return false;
}

/// Most values are used up before the next barrier in their own block.
static bool isShortLived(const LoadInst &Load) {
  SmallPtrSet<const Instruction *, 16> Uses = usesOf(Load);
  for (const Instruction *I = &Load; I && !isBarrier(*I) && !Uses.empty();
       I = I->getNextNode())
    Uses.erase(I);
  return Uses.empty();
}

void pinLoads(Function &Kernel) {
  if (none_of(instructions(Kernel), isBarrier))
    return;
  for (Instruction &I : instructions(Kernel))
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && Load->isSimple() && !isShortLived(*Load) && isAtRisk(*Load))
      Load->setVolatile(true);
}

} // namespace gpucc::hip
