// The order of the steps. They run at every optimisation level, because a
// shader needs its images and most of its pointers traced to their arguments.

#include "Shader.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"
#include "llvm/Transforms/Utils/UnifyLoopExits.h"

using namespace llvm;

namespace gpucc::vulkan {
namespace {

class Pipeline {
public:
  explicit Pipeline(Shader &S);
  /// Returns false after an error.
  bool lower();
  Structures structurizeAll();

private:
  void forEachFunction(function_ref<void(Function &)> Step) {
    for (Function &F : S.IR)
      if (!F.isDeclaration())
        Step(F);
  }
  /// Runs LLVM's own passes.
  template <typename... Pass> void run(Pass... Passes) {
    FunctionPassManager Manager;
    (Manager.addPass(std::move(Passes)), ...);
    forEachFunction([&](Function &F) { Manager.run(F, Functions); });
    // Our steps keep no analysis up to date.
    Functions.clear();
  }
  void legalizeTypes();
  bool failed() const { return S.Diags.hasErrors(); }

  Shader &S;
  FunctionAnalysisManager Functions;
  ModuleAnalysisManager Modules;
};

} // namespace

Pipeline::Pipeline(Shader &S) : S(S) {
  TargetLibraryInfoImpl Library{Triple(S.IR.getTargetTriple())};
  Library.disableAllFunctions();
  Functions.registerPass([&] { return TargetLibraryAnalysis(Library); });
  Functions.registerPass(
      [&] { return ModuleAnalysisManagerFunctionProxy(Modules); });
  PassBuilder Builder;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerFunctionAnalyses(Functions);
}

/// Leaves integers of 1, 8, 16, 32 and perhaps 64 bits, and no vector of
/// pointers.
void Pipeline::legalizeTypes() {
  ModulePassManager Passes;
  Passes.addPass(ExpandIntrinsicsPass());
  Passes.addPass(LegalizeSignaturesPass());
  Passes.addPass(LegalizeVectorsPass(S.Diags));
  Passes.addPass(ExpandWideOperationsPass());
  Passes.addPass(LegalizeIntegersPass(S.Diags));
  Passes.addPass(LegalizeBooleansPass());
  runWithoutAnalyses(Passes, S.IR);
}

bool Pipeline::lower() {
  spirv::TargetEnvironment CoreOnly;
  ModulePassManager Prepare;
  Prepare.addPass(SimplifyGlobalsPass());
  Prepare.addPass(DropHintsPass(CoreOnly));
  Prepare.addPass(LowerSynchronizationPass(S.Target));
  Prepare.addPass(LegalizeSignaturesPass());
  runWithoutAnalyses(Prepare, S.IR);
  flattenChains(S.IR);
  assignBindings(S);
  checkCalls(S);
  if (failed())
    return false;

  inlineIntoKernels(S);
  if (failed())
    return false;
  run(SROAPass(SROAOptions::ModifyCFG), EarlyCSEPass());
  lowerBuiltins(S);
  checkInstructions(S);
  if (failed())
    return false;
  run(SROAPass(SROAOptions::ModifyCFG), EarlyCSEPass(), InstCombinePass(),
      ADCEPass());

  ModulePassManager Atomics;
  Atomics.addPass(ExpandAtomicsPass(CoreOnly));
  runWithoutAnalyses(Atomics, S.IR);
  forEachFunction([](Function &F) {
    removeUnreachableBlocks(F);
    expandCopies(F);
  });
  SmallVector<Constant *> Globals(make_pointer_range(S.IR.globals()));
  convertUsersOfConstantsToInstructions(Globals);
  limitIntegers(S.IR, S.Target);
  legalizeTypes();
  forEachFunction([&](Function &F) { lowerMemory(S, F); });
  checkLimits(S);
  if (failed())
    return false;

  forEachFunction(narrowIndices);
  run(ADCEPass(), EarlyCSEPass(), InstCombinePass(), SimplifyCFGPass(),
      ADCEPass());
  forEachFunction([](Function &F) { removeUnreachableBlocks(F); });
  legalizeTypes();
  hip::fuseMultiplyAdds(S.IR);
  forEachFunction([&](Function &F) { scaleDivisions(S, F); });
  forEachFunction([&](Function &F) { lowerIntrinsics(S, F); });
  return !failed();
}

Structures Pipeline::structurizeAll() {
  run(LowerSwitchPass());
  forEachFunction([](Function &F) { removeUnreachableBlocks(F); });
  run(FixIrreduciblePass());
  forEachFunction([&](Function &F) { separateQuietLoops(S, F); });
  run(UnifyLoopExitsPass());
  Structures All;
  forEachFunction([&](Function &F) { All[&F] = structurize(F); });
  return All;
}

std::optional<spirv::Module>
compile(Module &IR, KernelInterface &Interface,
        const spirv::TargetEnvironment &Target, const Options &Opts,
        const MathOptions &Math, DiagnosticList &Diags,
        function_ref<void(const Module &)> Lowered) {
  Shader S(IR, Interface, Target, Opts, Math, Diags);
  Pipeline Steps(S);
  if (!Steps.lower())
    return std::nullopt;
  Structures Functions = Steps.structurizeAll();
  Lowered(IR);
  spirv::Module M = emitModule(S, Functions);
  if (Diags.hasErrors())
    return std::nullopt;
  return M;
}

} // namespace gpucc::vulkan
