// A load that may be from one of several buffers is a branch for each, and a
// GPU waits for it at the end of that branch. Loads that share the branches
// wait once. So a load joins an earlier one if nothing is written between them,
// and its offset can be computed before that one.

#include "Batches.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace gpucc::vulkan {

/// Bounds the search, and the registers that a batch holds.
static constexpr unsigned MaxDistance = 200, MaxDepth = 8, MaxLoads = 16;

static bool branches(const Access &A) {
  const auto *Load = dyn_cast<LoadInst>(A.I);
  return Load && Load->isSimple() && A.Targets.size() > 1 &&
         none_of(A.Targets,
                 [](Region *R) { return R->Kind == Region::Physical; });
}

static bool followsQuietly(const Instruction &First, const Instruction &Later) {
  const Instruction *I = &First;
  for (unsigned Steps = 0; I && I != &Later; I = I->getNextNode())
    if (I->mayHaveSideEffects() || ++Steps > MaxDistance)
      return false;
  return I;
}

/// What it has moved by the time that it fails does no harm there.
static bool moveBefore(Value *V, Instruction &Place, unsigned Depth = 0) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() != Place.getParent() || I->comesBefore(&Place))
    return true;
  if (Depth > MaxDepth || I->mayReadOrWriteMemory() ||
      !isSafeToSpeculativelyExecute(I) ||
      !all_of(I->operands(), [&](Value *Operand) {
        return moveBefore(Operand, Place, Depth + 1);
      }))
    return false;
  I->moveBefore(&Place);
  return true;
}

std::vector<SmallVector<const Access *, 1>>
batchLoads(ArrayRef<Access> Accesses, Pointers &P) {
  std::vector<SmallVector<const Access *, 1>> Batches;
  DenseMap<Value *, size_t> ByNumber;
  for (const Access &A : Accesses) {
    if (branches(A)) {
      Address Own = P.addressOf(A.Pointer);
      auto [Entry, IsNew] = ByNumber.try_emplace(Own.Number, Batches.size());
      if (!IsNew) {
        auto &Batch = Batches[Entry->second];
        if (Batch.size() < MaxLoads && Batch[0]->Targets == A.Targets &&
            followsQuietly(*Batch[0]->I, *A.I) &&
            moveBefore(Own.Offset, *Batch[0]->I)) {
          Batch.push_back(&A);
          continue;
        }
        Entry->second = Batches.size();
      }
    }
    Batches.push_back({&A});
  }
  return Batches;
}

} // namespace gpucc::vulkan
