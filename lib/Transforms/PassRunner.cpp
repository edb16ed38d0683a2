#include "gpucc/Transforms/PassRunner.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"

using namespace llvm;

namespace gpucc {

struct PassRunner::Managers {
  Managers(TargetMachine *Machine, const PipelineTuningOptions &Tuning)
      : Builder(Machine, Tuning, std::nullopt, &Callbacks) {}
  /// Waits for the first run, so that a plugin can add analyses of its own.
  void registerAnalyses();

  PassInstrumentationCallbacks Callbacks;
  std::optional<StandardInstrumentations> Everything;
  OptNoneInstrumentation OptNone{/*DebugLogging=*/false};
  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  bool HasAnalyses = false;
};

void PassRunner::Managers::registerAnalyses() {
  if (std::exchange(HasAnalyses, true))
    return;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(CallGraph);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
}

static void verifyAfter(StringRef Pass, const Module &M,
                        DiagnosticList &Diags) {
  std::string Faults;
  raw_string_ostream OS(Faults);
  // A pass that has reported an error may have stopped half way.
  if (Pass.starts_with("gpucc::") && !Diags.hasErrors() && verifyModule(M, &OS))
    Diags.error(Pass + " has left invalid IR: " + StringRef(Faults).rtrim());
}

PassRunner::PassRunner(Module &M, DiagnosticList &Diags,
                       bool FollowsLLVMOptions, TargetMachine *Machine,
                       const PipelineTuningOptions *Tuning)
    : IR(M), Diags(Diags),
      Own(std::make_unique<Managers>(
          Machine, Tuning ? *Tuning : PipelineTuningOptions())) {
  PassInstrumentationCallbacks &Callbacks = Own->Callbacks;
  if (FollowsLLVMOptions) {
#define FUNCTION_PASS(Name, Namespace, Class)                                  \
  Callbacks.addClassToPassName(Namespace::Class::name(), Name);
#define PASS(Name, Namespace, Class, Given)                                    \
  Callbacks.addClassToPassName(Namespace::Class::name(), Name);
#include "gpucc/Transforms/Passes.def"
    Own->Everything.emplace(M.getContext(), /*DebugLogging=*/false)
        .registerCallbacks(Callbacks, &Own->Modules);
  } else {
    Own->OptNone.registerCallbacks(Callbacks);
  }
  // Clang's own IR is invalid for a transparent union, and --abi=clang keeps
  // it.
  if (getenv("GPUCC_VERIFY_PASSES") && !verifyModule(M))
    Callbacks.registerAfterPassCallback(
        [&M, &Diags](StringRef Pass, const Any &, const PreservedAnalyses &) {
          verifyAfter(Pass, M, Diags);
        });

  Own->Functions.registerPass([&] {
    // There is no C library on a device, whatever a function is called.
    TargetLibraryInfoImpl Library{Triple(M.getTargetTriple())};
    if (!Machine)
      Library.disableAllFunctions();
    return TargetLibraryAnalysis(std::move(Library));
  });
}

PassRunner::~PassRunner() = default;

PassBuilder &PassRunner::builder() { return Own->Builder; }

bool PassRunner::runAll(ModulePassManager &Passes) {
  Own->registerAnalyses();
  Passes.run(IR, Own->Modules);
  // The caller may change the module before the next run.
  Own->Modules.clear();
  return !Diags.hasErrors();
}

void runOn(Function &F, FunctionPassManager &Passes,
           ModuleAnalysisManager &Analyses) {
  FunctionAnalysisManager &Functions =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(*F.getParent())
          .getManager();
  Functions.clear();
  Passes.run(F, Functions);
  Functions.clear();
}

} // namespace gpucc
