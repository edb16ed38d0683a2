// Gives each work-item its own copy of a struct argument that it may change.
//
// SPIR-V passes a struct to a kernel by a pointer marked ByVal. Runtimes for
// CPUs point all work-items at one copy, and make no other. Nor do they
// give any function's copy a large alignment.
//
// Needs the optimiser to have marked what is only read. Leaves no kernel that
// writes to such an argument.

#include "gpucc/Transforms/Alignment.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {

static bool isOnlyRead(const Value &Pointer) {
  return all_of(Pointer.uses(), [](const Use &U) {
    const User *Reader = U.getUser();
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(Reader))
      return isOnlyRead(*Reader);
    if (const auto *Copy = dyn_cast<MemTransferInst>(Reader))
      return &U == &Copy->getRawSourceUse();
    return isa<LoadInst>(Reader);
  });
}

PreservedAnalyses CopyStructArgumentsPass::run(Module &M,
                                               ModuleAnalysisManager &) {
  for (Function &F : M)
    for (Argument &A : F.args()) {
      if (!A.hasByValAttr() || isOnlyRead(A) ||
          (!isOverAligned(A.getParamAlign()) &&
           (!isKernel(F) || A.onlyReadsMemory())))
        continue;
      Type *T = A.getParamByValType();
      const DataLayout &Layout = M.getDataLayout();
      Align Alignment = Layout.getValueOrABITypeAlignment(A.getParamAlign(), T);
      IRBuilder<> B(&F.front().front());
      AllocaInst *Copy = B.CreateAlloca(T);
      Copy->setAlignment(Alignment);
      A.replaceAllUsesWith(Copy);
      B.SetInsertPointPastAllocas(&F);
      B.CreateMemCpy(Copy, Alignment, &A, Alignment,
                     Layout.getTypeAllocSize(T));
    }
  return PreservedAnalyses::none();
}

} // namespace gpucc
