// Runs LLVM's standard pipeline.

#include "Attempt.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/PassPlugin.h"
#include "llvm/Passes/StandardInstrumentations.h"

using namespace llvm;

namespace gpucc {

static OptimizationLevel levelOf(const CodeSettings &Settings) {
  if (Settings.SizeLevel)
    return Settings.SizeLevel == 1 ? OptimizationLevel::Os
                                   : OptimizationLevel::Oz;
  const OptimizationLevel BySpeed[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  return BySpeed[std::min(Settings.SpeedLevel, 3U)];
}

/// LLVM obeys any count in `#pragma unroll`, until memory runs out.
static void capUnrollCounts(Module &M) {
  constexpr unsigned MaxCount = 1024;
  for (Function &F : M)
    for (BasicBlock &B : F) {
      MDNode *Loop = B.getTerminator()->getMetadata(LLVMContext::MD_loop);
      MDNode *Hint = findOptionMDForLoopID(Loop, "llvm.loop.unroll.count");
      if (!Hint || Hint->getNumOperands() != 2)
        continue;
      auto *Count = mdconst::dyn_extract<ConstantInt>(Hint->getOperand(1));
      if (Count && Count->getValue().ugt(MaxCount))
        Hint->replaceOperandWith(1, ConstantAsMetadata::get(ConstantInt::get(
                                        Count->getType(), MaxCount)));
    }
}

void Attempt::optimize(Module &M, TargetMachine *Machine,
                       function_ref<void(PassBuilder &)> Extend) {
  const CodeSettings &Settings = J.settings();
  if (!Settings.RunOptimizer)
    return;
  setCrashActivity("optimising");
  capUnrollCounts(M);
  runPass(M, "define-unset-values");
  runPass(M, "suspend-restrict");

  PipelineTuningOptions Tuning;
  Tuning.LoopUnrolling = Settings.UnrollLoops;
  Tuning.LoopInterleaving = Machine && Settings.UnrollLoops;
  Tuning.LoopVectorization = Machine && Settings.VectorizeLoops;
  Tuning.SLPVectorization = Machine && Settings.VectorizeSLP;
  Tuning.CallGraphProfile = false;

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  PassInstrumentationCallbacks Callbacks;
  // Most instrumentation serves -mllvm flags, and costs time at every pass.
  std::optional<StandardInstrumentations> Everything;
  OptNoneInstrumentation OptNone(/*DebugLogging=*/false);
  if (J.Opts.LLVMFlags.empty() || TrackLines)
    OptNone.registerCallbacks(Callbacks);
  else
    Everything.emplace(M.getContext(), /*DebugLogging=*/false)
        .registerCallbacks(Callbacks, &Modules);

  PassBuilder Builder(Machine, Tuning, std::nullopt, &Callbacks);
  for (const std::string &Path : Settings.PassPlugins) {
    Expected<PassPlugin> Plugin = PassPlugin::Load(Path);
    if (!Plugin)
      return Diags.error(Plugin.takeError());
    Plugin->registerPassBuilderCallbacks(Builder);
  }

  if (Extend)
    Extend(Builder);

  // There is no C library on a device, whatever a function is called.
  TargetLibraryInfoImpl Library{Triple(M.getTargetTriple())};
  if (!Machine)
    Library.disableAllFunctions();
  Functions.registerPass([&] { return TargetLibraryAnalysis(Library); });
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(CallGraph);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
  Builder.buildPerModuleDefaultPipeline(levelOf(Settings)).run(M, Modules);
  runPass(M, "restore-restrict");
}

void Attempt::runPass(Module &M, StringRef Name) {
  ModulePassManager Passes;
  addPassByName(Passes, Name, {}, Diags);
  runWithoutAnalyses(Passes, M);
}

} // namespace gpucc
