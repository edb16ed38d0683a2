// Removes the module-level features that the translator rejects or mistakes.
//
// Needs every input linked. Leaves no alias, no list of used symbols, no
// unreachable block, no function that other modules may also define, and one
// OpenCL version.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc {

/// The translator stops on linked modules of different versions, and knows the
/// OpenCL built-ins only in a module that claims to be OpenCL C.
static void unifyOpenCLVersion(Module &M) {
  using Version = std::pair<uint64_t, uint64_t>;
  NamedMDNode *Versions = M.getOrInsertNamedMetadata("opencl.ocl.version");
  Version Newest;
  for (MDNode *Node : Versions->operands()) {
    auto Part = [&](unsigned I) -> uint64_t {
      auto *Number =
          I < Node->getNumOperands()
              ? mdconst::dyn_extract<ConstantInt>(Node->getOperand(I))
              : nullptr;
      return Number ? Number->getZExtValue() : 0;
    };
    Newest = std::max(Newest, Version(Part(0), Part(1)));
  }
  if (!Newest.first)
    Newest = {2, 0};

  IRBuilder<> B(M.getContext());
  Versions->clearOperands();
  Versions->addOperand(MDNode::get(
      M.getContext(), {ConstantAsMetadata::get(B.getInt32(Newest.first)),
                       ConstantAsMetadata::get(B.getInt32(Newest.second))}));
  for (StringRef Name :
       {"opencl.cxx.version", "spirv.Source", "spirv.MemoryModel"})
    if (NamedMDNode *Node = M.getNamedMetadata(Name))
      Node->eraseFromParent();
}

PreservedAnalyses SimplifyGlobalsPass::run(Module &M, ModuleAnalysisManager &) {
  unifyOpenCLVersion(M);

  for (StringRef Name :
       {"llvm.used", "llvm.compiler.used", "llvm.global.annotations"})
    if (GlobalVariable *List = M.getNamedGlobal(Name))
      List->eraseFromParent();

  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }

  for (Function &F : M) {
    F.removeDeadConstantUsers();
    if (F.isDeclaration())
      continue;
    removeUnreachableBlocks(F);
    // Every module that needs an inline function has its own copy.
    if (F.isDiscardableIfUnused() && !isKernel(F)) {
      F.setLinkage(GlobalValue::InternalLinkage);
      F.setComdat(nullptr);
    }
  }

  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    Variable.removeDeadConstantUsers();
    if (Variable.use_empty() &&
        (Variable.isDeclaration() || Variable.hasLocalLinkage() ||
         Variable.getName().starts_with("__hip_cuid")))
      Variable.eraseFromParent();
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
