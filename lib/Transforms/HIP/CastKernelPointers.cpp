// Clang makes a kernel's global pointers generic by way of memory, which hides
// their address space from the optimiser. This casts them.
//
// Needs IR straight from Clang. Leaves only generic pointers in those
// variables.

#include "Internal.h"

using namespace llvm;

namespace gpucc::hip {

PreservedAnalyses CastKernelPointersPass::run(Module &M,
                                              ModuleAnalysisManager &) {
  for (Function &Kernel : make_filter_range(M, isKernel))
    for (Argument &Pointer : Kernel.args()) {
      auto *Store = Pointer.hasOneUse()
                        ? dyn_cast<StoreInst>(Pointer.user_back())
                        : nullptr;
      if (!Store || !Pointer.getType()->isPointerTy())
        continue;
      const auto *Slot =
          dyn_cast<AllocaInst>(Store->getPointerOperand()->stripPointerCasts());
      if (Slot && Slot->getAllocatedType()->isPointerTy())
        Store->setOperand(0, IRBuilder<>(Store).CreateAddrSpaceCast(
                                 &Pointer, Slot->getAllocatedType()));
    }
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
