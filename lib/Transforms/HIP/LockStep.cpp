// Supports code that relies on a warp's lanes running in lock step.
//
// Such code passes values between lanes through volatile shared memory, with no
// barrier. A runtime on a CPU runs one thread far ahead of the next, so
// barriers are added around those accesses.

#include "Internal.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace gpucc::hip {

static bool isVolatileShared(const Instruction &I) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  if (!Pointer || !I.isVolatile())
    return false;
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  return any_of(Objects, [](const Value *Object) {
    return Object->getType()->getPointerAddressSpace() == LocalSpace;
  });
}

void keepLockStep(Function &Kernel) {
  for (BasicBlock &Block : Kernel) {
    // What may have happened since the last barrier.
    bool HasRead = true, HasWritten = true;
    auto AddBarrier = [&](Instruction *Before) {
      IRBuilder<> B(Before);
      callLibraryFunction(B, primitive::Barrier, B.getVoidTy())
          ->setConvergent();
      HasRead = HasWritten = false;
    };
    for (Instruction &I : make_early_inc_range(Block)) {
      if (isCollective(I)) {
        HasRead = HasWritten = false;
        continue;
      }
      bool IsShared = isVolatileShared(I), IsStore = isa<StoreInst>(I);
      if (IsShared && (HasWritten || (IsStore && HasRead)))
        AddBarrier(&I);
      HasRead |= I.mayReadFromMemory();
      HasWritten |= !isa<LoadInst>(I) && I.mayWriteToMemory();
      if (IsShared && IsStore)
        AddBarrier(I.getNextNode());
    }
  }
}

} // namespace gpucc::hip
