#ifndef GPUCC_LIB_TRANSFORMS_HIP_PASSRUNNER_H
#define GPUCC_LIB_TRANSFORMS_HIP_PASSRUNNER_H

#include "llvm/Passes/PassBuilder.h"

namespace gpucc::hip {

/// Runs some of LLVM's passes on one function after another.
class PassRunner {
public:
  template <typename... Pass> explicit PassRunner(Pass... Each) {
    Builder.registerModuleAnalyses(Modules);
    Builder.registerFunctionAnalyses(Functions);
    Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
    (Passes.addPass(std::move(Each)), ...);
  }
  void run(llvm::Function &F) {
    Passes.run(F, Functions);
    Functions.clear();
  }

private:
  llvm::LoopAnalysisManager Loops;
  llvm::FunctionAnalysisManager Functions;
  llvm::CGSCCAnalysisManager CallGraph;
  llvm::ModuleAnalysisManager Modules;
  llvm::PassBuilder Builder;
  llvm::FunctionPassManager Passes;
};

} // namespace gpucc::hip

#endif
