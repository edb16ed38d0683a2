// Marks a module as the whole program, ahead of optimisation.
//
// Only kernels and the variables that a host can reach stay visible. Helpers
// that no kernel calls are then deleted before any time is spent on them. A
// module without kernels is a library, and keeps its exports.
//
// Needs every input linked. Leaves all else internal.

#include "gpucc/Transforms/Passes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {

static bool isReachedByHost(const GlobalValue &Symbol) {
  if (const auto *F = dyn_cast<Function>(&Symbol))
    return isKernel(*F);
  const auto *Variable = dyn_cast<GlobalVariable>(&Symbol);
  return Variable && Variable->isExternallyInitialized();
}

PreservedAnalyses CloseModulePass::run(Module &M, ModuleAnalysisManager &) {
  if (none_of(M, [](Function &F) { return isKernel(F) && !F.empty(); }))
    return PreservedAnalyses::all();

  for (GlobalValue &Symbol : M.global_values()) {
    if (Symbol.isDeclaration() || Symbol.hasLocalLinkage() ||
        Symbol.hasAppendingLinkage())
      continue;
    Symbol.setLinkage(isReachedByHost(Symbol) ? GlobalValue::ExternalLinkage
                                              : GlobalValue::InternalLinkage);
    if (auto *Object = dyn_cast<GlobalObject>(&Symbol))
      Object->setComdat(nullptr);
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
