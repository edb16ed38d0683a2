// HIP on SPIR-V, up to where the ways for OpenCL and for Vulkan part.

#include "SPIRV.h"
#include "gpucc/Support/CrashHandler.h"

using namespace llvm;

namespace gpucc {

void SPIRVTarget::prepareHIP(Attempt &A, Unit &Program, PassRunner &Passes) {
  setCrashActivity("preparing HIP for the optimiser");
  hip::Program HIP = {Passes.Diags, hip::warpSizeOf(Passes.IR)};
  Passes.run(hip::CastKernelPointersPass(), hip::KeepLockStepPass(HIP));
  checkAccesses(A, Program, Passes);
  Passes.run(hip::LinkLibraryPass(Passes.Diags));
}

std::optional<offload::Manifest>
SPIRVTarget::lowerHIP(Attempt &A, PassRunner &Passes) const {
  setCrashActivity("lowering HIP for SPIR-V");
  hip::Program HIP = {A.Diags, hip::warpSizeOf(Passes.IR)};
  Passes.run(hip::ResolveIndirectCallsPass(HIP));
  if (HIP.HasNewCalls) {
    Passes.run(hip::KeepLockStepPass(HIP), hip::LinkLibraryPass(A.Diags));
    optimize(A, Passes.IR);
  }
  if (!Passes.run(CopyStructArgumentsPass(), FuseMultiplyAddsPass(),
                  hip::LowerCollectivesPass(HIP)))
    return std::nullopt;
  if (!hip::needsRuntime(Passes.IR)) {
    Passes.run(hip::CheckStandalonePass(A.Diags));
    return std::nullopt;
  }
  Passes.run(SimplifyGlobalsPass(), hip::MergeDynamicSharedPass(HIP),
             hip::GatherVariablesPass(HIP), hip::AddHiddenArgumentsPass(HIP));
  return std::move(HIP.Manifest);
}

void SPIRVTarget::chooseWarps(PassRunner &Passes, hip::WarpForm Form) {
  hip::Program HIP = {Passes.Diags, hip::warpSizeOf(Passes.IR)};
  HIP.Warps = Form;
  Passes.run(hip::ChooseWarpsPass(HIP));
}

} // namespace gpucc
