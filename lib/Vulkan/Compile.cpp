// The order of the passes. They run at every optimisation level, because a
// shader needs its images and most of its pointers traced to their arguments.

#include "Shader.h"
#include "gpucc/Transforms/PassRunner.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"
#include "llvm/Transforms/Utils/UnifyLoopExits.h"

using namespace llvm;

namespace gpucc::vulkan {

/// Leaves integers of 1, 8, 16, 32 and perhaps 64 bits, and no vector of
/// pointers.
static void legalizeTypes(PassRunner &Passes) {
  Passes.run(ExpandIntrinsicsPass(), LegalizeSignaturesPass(),
             LegalizeVectorsPass(Passes.Diags), ExpandWideOperationsPass(),
             LegalizeIntegersPass(Passes.Diags), LegalizeBooleansPass());
}

static bool lower(PassRunner &Passes, Shader &S) {
  constexpr auto AnyShape = SROAOptions::ModifyCFG;
  spirv::TargetEnvironment CoreOnly;
  // clspv's hosts would not bind the buffers that these two need.
  bool HidesBuffers = !S.HIP && !S.Opts.ClspvReflection;
  if (HidesBuffers)
    Passes.run(hip::LinkPrintfPass(S.Diags));
  Passes.run(onEachFunction(UnrollOverArraysPass()), SimplifyGlobalsPass());
  if (HidesBuffers)
    Passes.run(HideVariablesPass(S));
  if (!Passes.run(DropHintsPass(CoreOnly), LowerSynchronizationPass(S.Target),
                  LegalizeSignaturesPass(), FlattenChainsPass(),
                  AssignBindingsPass(S), CheckCallsPass(S)) ||
      !Passes.run(InlinePass(S)))
    return false;

  Passes.run(onEachFunction(SROAPass(AnyShape), EarlyCSEPass()),
             LowerBuiltinsPass(S));
  if (S.HasLibrary)
    Passes.run(InlinePass(S));
  if (!Passes.run(CheckInstructionsPass(S)))
    return false;

  Passes.run(onEachFunction(SROAPass(AnyShape), EarlyCSEPass(),
                            InstCombinePass(), ADCEPass()),
             ExpandAtomicsPass(CoreOnly), RemoveUnreachableBlocksPass(),
             ExpandCopiesPass(), LimitIntegersPass(S.Target));
  legalizeTypes(Passes);
  if (!Passes.run(LowerMemoryPass(S), CheckLimitsPass(S)))
    return false;

  Passes.run(NarrowIndicesPass(),
             onEachFunction(ADCEPass(), EarlyCSEPass(), InstCombinePass(),
                            SimplifyCFGPass(), ADCEPass()),
             RemoveUnreachableBlocksPass());
  legalizeTypes(Passes);
  return Passes.run(FuseMultiplyAddsPass(), ScaleDivisionsPass(S),
                    LowerIntrinsicsPass(S)) &&
         Passes.run(
             onEachFunction(LowerSwitchPass()), RemoveUnreachableBlocksPass(),
             onEachFunction(FixIrreduciblePass()), SeparateQuietLoopsPass(S),
             onEachFunction(UnifyLoopExitsPass()), StructurizePass(S));
}

std::optional<spirv::Module>
compile(PassRunner &Passes, KernelInterface &Interface, offload::Manifest *HIP,
        const spirv::TargetEnvironment &Target, const Options &Opts,
        const MathOptions &Math, function_ref<void(const Module &)> Lowered) {
  Shader S(Passes.IR, Interface, Target, Opts, Math, Passes.Diags);
  S.HIP = HIP;
  if (!lower(Passes, S))
    return std::nullopt;
  Lowered(S.IR);
  spirv::Module M = emitModule(S);
  if (S.Diags.hasErrors())
    return std::nullopt;
  return M;
}

} // namespace gpucc::vulkan
