// Drops the optimiser's hints that SPIR-V cannot carry, or carries only at the
// price of a newer version, or of an extension that the target has not offered.
// None changes what a kernel does.
//
// Of a loop's metadata only the request to unroll or not to unroll stays.
//
// Needs the optimiser to have run. Leaves only the hints that the target takes.

#include "gpucc/SPIRV/Environment.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {

static void dropIfHint(IntrinsicInst &Call, bool KeepExpectations) {
  if (KeepExpectations &&
      (Call.getIntrinsicID() == Intrinsic::expect ||
       (isa<AssumeInst>(Call) && !Call.hasOperandBundles())))
    return;
  switch (Call.getIntrinsicID()) {
  case Intrinsic::annotation:
  case Intrinsic::arithmetic_fence:
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::ptr_annotation:
  case Intrinsic::ssa_copy:
  case Intrinsic::strip_invariant_group:
    return replaceAndErase(Call, Call.getArgOperand(0));
  case Intrinsic::invariant_start:
    return replaceAndErase(Call, PoisonValue::get(Call.getType()));
  case Intrinsic::assume:
  case Intrinsic::donothing:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::invariant_end:
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::prefetch:
  case Intrinsic::sideeffect:
  case Intrinsic::var_annotation:
    Call.eraseFromParent();
    return;
  default:
    return;
  }
}

/// Returns the part of a loop's metadata that SPIR-V 1.0 has, or null.
static MDNode *unrollRequest(MDNode &Loop) {
  auto Has = [&](StringRef Name) { return findOptionMDForLoopID(&Loop, Name); };
  StringRef Request;
  if (Has("llvm.loop.unroll.disable"))
    Request = "llvm.loop.unroll.disable";
  else if (Has("llvm.loop.unroll.enable") || Has("llvm.loop.unroll.full") ||
           Has("llvm.loop.unroll.count"))
    Request = "llvm.loop.unroll.enable";
  else
    return nullptr;

  LLVMContext &Context = Loop.getContext();
  MDNode *Kept = MDNode::getDistinct(
      Context,
      {nullptr, MDNode::get(Context, MDString::get(Context, Request))});
  Kept->replaceOperandWith(0, Kept);
  return Kept;
}

PreservedAnalyses DropHintsPass::run(Module &M, ModuleAnalysisManager &) {
  bool KeepExpectations = Target.offersExtension("SPV_KHR_expect_assume");
  // The latches of one loop have to share their node.
  DenseMap<MDNode *, MDNode *> Loops;
  for (Instruction *I : instructionsOf(M)) {
    if (MDNode *Loop = I->getMetadata(LLVMContext::MD_loop)) {
      auto [Entry, IsNew] = Loops.try_emplace(Loop);
      if (IsNew)
        Entry->second = unrollRequest(*Loop);
      I->setMetadata(LLVMContext::MD_loop, Entry->second);
    }
    if (auto *Call = dyn_cast<IntrinsicInst>(I))
      dropIfHint(*Call, KeepExpectations);
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
