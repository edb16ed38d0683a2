// Keeps generic pointers out of OpenCL 1.2 modules.
//
// Clang declares wait_group_events with a generic pointer in every language
// version. Events always live in private memory, so the call can take the
// private pointer itself.
//
// Needs nothing. Leaves no generic pointer that was made only for that call.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

PreservedAnalyses NarrowEventPointersPass::run(Module &M,
                                               ModuleAnalysisManager &) {
  Function *Generic = M.getFunction("_Z17wait_group_eventsiPU3AS49ocl_event");
  if (!Generic || !Generic->isDeclaration() || Generic->arg_size() != 2)
    return PreservedAnalyses::all();

  for (User *U : make_early_inc_range(Generic->users())) {
    auto *Call = dyn_cast<CallInst>(U);
    auto *Cast = Call ? dyn_cast<AddrSpaceCastOperator>(Call->getArgOperand(1))
                      : nullptr;
    if (!Cast || Cast->getSrcAddressSpace() != PrivateSpace)
      continue;
    Value *Events = Cast->getPointerOperand();
    FunctionCallee Private = M.getOrInsertFunction(
        "_Z17wait_group_eventsiP9ocl_event", Generic->getAttributes(),
        Call->getType(), Call->getArgOperand(0)->getType(), Events->getType());
    cast<Function>(Private.getCallee())->setCallingConv(Call->getCallingConv());
    Call->setCalledFunction(Private);
    Call->setArgOperand(1, Events);
    if (auto *Dead = dyn_cast<Instruction>(Cast); Dead && Dead->use_empty())
      Dead->eraseFromParent();
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
