// Runs LLVM's standard pipeline.

#include "Attempt.h"
#include "gpucc/Support/CrashHandler.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/PassPlugin.h"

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

void Attempt::optimize(Module &M, TargetMachine *Machine,
                       function_ref<void(PassBuilder &)> Extend) {
  const CodeSettings &Settings = J.settings();
  if (!Settings.RunOptimizer)
    return;
  setCrashActivity("optimising");
  PipelineTuningOptions Tuning;
  Tuning.LoopUnrolling = Settings.UnrollLoops;
  Tuning.LoopInterleaving = Machine && Settings.UnrollLoops;
  Tuning.LoopVectorization = Machine && Settings.VectorizeLoops;
  Tuning.SLPVectorization = Machine && Settings.VectorizeSLP;
  Tuning.CallGraphProfile = false;

  PassRunner Passes = passesFor(M, Machine, &Tuning);
  PassBuilder &Builder = Passes.builder();
  for (const std::string &Path : Settings.PassPlugins) {
    Expected<PassPlugin> Plugin = PassPlugin::Load(Path);
    if (!Plugin)
      return Diags.error(Plugin.takeError());
    Plugin->registerPassBuilderCallbacks(Builder);
  }

  if (Extend)
    Extend(Builder);

  Passes.run(CapUnrollCountsPass(), DefineUnsetValuesPass(),
             SuspendRestrictPass(),
             Builder.buildPerModuleDefaultPipeline(levelOf(Settings)),
             RestoreRestrictPass());
}

PassRunner Attempt::passesFor(Module &M, TargetMachine *Machine,
                              const PipelineTuningOptions *Tuning) {
  return {M, Diags, !J.Opts.LLVMFlags.empty() && !TrackLines, Machine, Tuning};
}

} // namespace gpucc
