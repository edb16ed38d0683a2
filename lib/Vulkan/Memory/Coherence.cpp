#include "Coherence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace gpucc::vulkan {

DenseSet<const Instruction *>
coherentAmong(ArrayRef<const Instruction *> Accesses,
              ArrayRef<const Instruction *> Barriers,
              ArrayRef<const Instruction *> Fences) {
  // The blocks that lie wholly before or after one, and each block's own.
  SetVector<const BasicBlock *> Before, After;
  DenseMap<const BasicBlock *, SmallVector<const Instruction *, 1>> Within;
  for (const Instruction *I :
       concat<const Instruction *const>(Barriers, Fences)) {
    Within[I->getParent()].push_back(I);
    Before.insert(pred_begin(I->getParent()), pred_end(I->getParent()));
    After.insert(succ_begin(I->getParent()), succ_end(I->getParent()));
  }
  for (size_t I = 0; I < Before.size(); ++I)
    Before.insert(pred_begin(Before[I]), pred_end(Before[I]));
  for (size_t I = 0; I < After.size(); ++I)
    After.insert(succ_begin(After[I]), succ_end(After[I]));
  auto Comes = [&](const Instruction *Access, bool First) {
    return (First ? Before : After).contains(Access->getParent()) ||
           any_of(Within[Access->getParent()], [&](const Instruction *I) {
             return I == Access || Access->comesBefore(I) == First;
           });
  };

  DenseSet<const Instruction *> Coherent;
  for (const Instruction *I : Accesses)
    if (!isa<LoadInst>(I) && Comes(I, /*First=*/true))
      Coherent.insert(I);
  // A write after a barrier has to land on top of what others have written.
  if (!Coherent.empty() || !Fences.empty())
    for (const Instruction *I : Accesses)
      if (Comes(I, /*First=*/false))
        Coherent.insert(I);
  return Coherent;
}

} // namespace gpucc::vulkan
