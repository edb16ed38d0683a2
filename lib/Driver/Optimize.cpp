// Runs LLVM's standard pipeline.

#include "Job.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/PassPlugin.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"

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

void optimize(Attempt &A, Module &M, TargetMachine *Machine) {
  const CodeSettings &Settings = A.J.settings();
  if (!Settings.RunOptimizer)
    return;
  setCrashActivity("optimising");
  capUnrollCounts(M);
  runPass(A, M, "define-unset-values");
  runPass(A, M, "suspend-restrict");

  // For SPIR-V, vectorising is left to the runtime, which knows the device.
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
  if (A.J.Opts.LLVMFlags.empty() || A.TrackLines)
    OptNone.registerCallbacks(Callbacks);
  else
    Everything.emplace(M.getContext(), /*DebugLogging=*/false)
        .registerCallbacks(Callbacks, &Modules);

  PassBuilder Builder(Machine, Tuning, std::nullopt, &Callbacks);
  for (const std::string &Path : Settings.PassPlugins) {
    Expected<PassPlugin> Plugin = PassPlugin::Load(Path);
    if (!Plugin)
      return A.Diags.error(Plugin.takeError());
    Plugin->registerPassBuilderCallbacks(Builder);
  }

  // Most generic pointers can be traced to one address space.
  if (!Machine && (hip::isMarked(M) || !A.J.Opts.Environment.allows(
                                           spirv::Capability::GenericPointer)))
    Builder.registerOptimizerLastEPCallback(
        [](ModulePassManager &Passes, OptimizationLevel) {
          constexpr unsigned GenericSpace = 4;
          Passes.addPass(createModuleToFunctionPassAdaptor(
              InferAddressSpacesPass(GenericSpace)));
        });

  if (!Machine && hip::needsRuntime(M))
    Builder.registerPeepholeEPCallback(
        [](FunctionPassManager &Passes, OptimizationLevel) {
          Passes.addPass(hip::FoldGlobalIndexPass());
        });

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
  runPass(A, M, "restore-restrict");
}

void runPass(Attempt &A, Module &M, StringRef Name) {
  ModulePassManager Passes;
  addPassByName(Passes, Name, A.J.Opts.Environment, A.Diags);
  runWithoutAnalyses(Passes, M);
}

} // namespace gpucc
