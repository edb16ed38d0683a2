// Keeps `restrict` from carrying accesses across a barrier.
//
// In a kernel, `restrict` says that no other *pointer* reaches the memory.
// Other work-items still reach it, through their own copy of the same one.
// LLVM's `noalias` says more: that a call which is not given the pointer, such
// as a barrier, leaves the memory alone. So a function in which work-items may
// synchronise loses the attribute before the optimiser sees it.
//
// A buffer that no work-item writes cannot change at a barrier either. Once the
// optimiser has shown that, a kernel's argument gets the attribute back, since
// GPUs have faster ways to load from such a buffer.
//
// Needs the first pass before the optimiser, and the second after it. Leaves no
// mark of its own in the end.

#include "Cooperation.h"
#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc {

static constexpr StringLiteral Suspended = "gpucc-restrict";

PreservedAnalyses SuspendRestrictPass::run(Module &M, ModuleAnalysisManager &) {
  Cooperation Work(M);
  FunctionSet Affected = functionsReaching(
      M, [&](Instruction &I) { return Work.synchronizes(I); });
  for (Function *F : Affected) {
    for (Argument &A : F->args()) {
      // A result's memory is the work-item's own.
      if (!A.hasNoAliasAttr() || A.hasStructRetAttr())
        continue;
      A.removeAttr(Attribute::NoAlias);
      if (isKernel(*F))
        A.addAttr(Attribute::get(M.getContext(), Suspended));
    }
    // Inlining turns the attribute into this.
    for (Instruction &I : instructions(*F))
      if (Work.synchronizes(I) || Affected.contains(calleeOf(I)))
        I.setMetadata(LLVMContext::MD_noalias, nullptr);
  }
  return PreservedAnalyses::none();
}

/// The translator decorates an argument by these words too.
static void dropQualifier(Argument &A) {
  constexpr StringLiteral Kind = "kernel_arg_type_qual";
  Function &Kernel = *A.getParent();
  const MDNode *Old = Kernel.getMetadata(Kind);
  if (!Old || A.getArgNo() >= Old->getNumOperands())
    return;
  SmallVector<Metadata *> All(Old->operands());
  const auto *Qualifiers = dyn_cast_or_null<MDString>(All[A.getArgNo()]);
  if (!Qualifiers)
    return;
  SmallVector<StringRef> Words(split(Qualifiers->getString(), ' '));
  erase(Words, "restrict");
  All[A.getArgNo()] = MDString::get(A.getContext(), join(Words, " "));
  Kernel.setMetadata(Kind, MDNode::get(A.getContext(), All));
}

PreservedAnalyses RestoreRestrictPass::run(Module &M, ModuleAnalysisManager &) {
  for (Function &F : make_filter_range(M, isKernel))
    for (Argument &A : F.args()) {
      if (!F.getAttributes().hasParamAttr(A.getArgNo(), Suspended))
        continue;
      F.removeParamAttr(A.getArgNo(), Suspended);
      if (A.onlyReadsMemory())
        A.addAttr(Attribute::NoAlias);
      else if (F.getCallingConv() == CallingConv::SPIR_KERNEL)
        dropQualifier(A);
    }
  return PreservedAnalyses::none();
}

} // namespace gpucc
