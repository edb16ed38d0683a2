// Runs passes over one module. All of gpucc's go through here, so that LLVM's
// options to print, time and bisect passes know them.

#ifndef GPUCC_TRANSFORMS_PASSRUNNER_H
#define GPUCC_TRANSFORMS_PASSRUNNER_H

#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/IR/Module.h"

namespace llvm {
class PassBuilder;
class PipelineTuningOptions;
class TargetMachine;
} // namespace llvm

namespace gpucc {

/// One of LLVM's optimisations on which a lowering relies.
template <typename Pass> struct Required : Pass {
  explicit Required(Pass P) : Pass(std::move(P)) {}
  static bool isRequired() { return true; }
};

template <typename... Pass>
llvm::FunctionPassManager requiredPasses(Pass... Each) {
  llvm::FunctionPassManager Passes;
  (Passes.addPass(Required<Pass>(std::move(Each))), ...);
  return Passes;
}

/// A module pass that runs some of LLVM's on each function.
template <typename... Pass> auto onEachFunction(Pass... Each) {
  return createModuleToFunctionPassAdaptor(requiredPasses(std::move(Each)...));
}

/// For a module pass that wants them on one function, in the middle of its own
/// work.
void runOn(llvm::Function &F, llvm::FunctionPassManager &Passes,
           llvm::ModuleAnalysisManager &Analyses);

class PassRunner {
public:
  /// Following LLVM's options costs time at every pass. With
  /// $GPUCC_VERIFY_PASSES set, the IR is verified after each of gpucc's.
  PassRunner(llvm::Module &M, DiagnosticList &Diags, bool FollowsLLVMOptions,
             llvm::TargetMachine *Machine = nullptr,
             const llvm::PipelineTuningOptions *Tuning = nullptr);
  ~PassRunner();

  /// All of them run, so that one compile shows every error. Returns false if
  /// there has been one.
  template <typename... Pass> bool run(Pass... Each) {
    llvm::ModulePassManager Passes;
    (Passes.addPass(std::move(Each)), ...);
    return runAll(Passes);
  }
  bool runAll(llvm::ModulePassManager &Passes);

  /// For LLVM's own pipelines.
  llvm::PassBuilder &builder();

  llvm::Module &IR;
  DiagnosticList &Diags;

private:
  struct Managers;
  std::unique_ptr<Managers> Own;
};

} // namespace gpucc

#endif
