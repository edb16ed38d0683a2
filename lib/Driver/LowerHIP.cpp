// The steps that HIP's device code takes beyond those of OpenCL.

#include "Job.h"
#include "gpucc/Support/BitcodeLibrary.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Transforms/HIP.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace gpucc {

void linkHIPLibrary(Attempt &A, Module &M, const TargetMachine *Machine) {
  const Job &J = A.J;
  bool CanLink = Machine
                     ? J.Opts.LinkDeviceLibraries || hip::needsRuntime(M)
                     : J.To.Arch == Architecture::SPIRV64 && J.isWholeProgram();
  if (!hip::isMarked(M) || !CanLink)
    return;
  setCrashActivity("looking for lanes in lock step");
  if (!Machine) {
    hip::castKernelPointers(M);
    hip::keepLockStep(M, hip::SPIRVWarpSize);
  } else if (J.settings().SpeedLevel) {
    // The hardware keeps step, and only the optimiser has to be told.
    bool IsNarrow =
        Machine->getMCSubtargetInfo()->checkFeatures("+wavefrontsize32");
    hip::keepLockStep(M, IsNarrow ? 32 : 64);
  }
  setCrashActivity("linking the HIP device library");
  hip::callLibrary(M, hip::needsRuntime(M));
  if (none_of(
          M, [](Function &F) { return F.isDeclaration() && !F.isIntrinsic(); }))
    return;
  if (Machine)
    return (void)A.check(
        amdgpu::linkLibraryFile(M, *Machine, hip::libraryFor(M)));
  // The library has traps of its own.
  A.check(linkLibrary(M, hip::libraryFor(M)));
  if (hip::callLibrary(M, hip::needsRuntime(M)))
    A.check(linkLibrary(M, hip::libraryFor(M)));
}

std::optional<offload::Manifest> lowerHIP(Attempt &A, Module &M) {
  if (!hip::isMarked(M) || A.J.To.Arch != Architecture::SPIRV64 ||
      !A.J.isWholeProgram())
    return {};
  setCrashActivity("lowering HIP for SPIR-V");
  if (hip::resolveIndirectCalls(M)) {
    hip::keepLockStep(M, hip::SPIRVWarpSize);
    A.check(linkLibrary(M, hip::libraryFor(M)));
    optimize(A, M, /*Machine=*/nullptr);
  }
  runPass(A, M, "copy-struct-arguments");
  hip::fuseMultiplyAdds(M);
  hip::lowerCollectives(M, A.Diags);
  if (A.failed())
    return {};
  if (hip::needsRuntime(M))
    return hip::lowerForRuntime(M, A.Diags);
  hip::checkStandalone(M, A.Diags);
  return {};
}

} // namespace gpucc
