// From linked IR to a validated module of compute shaders.

#include "Job.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Vulkan/Compile.h"
#include "llvm/IR/DebugInfo.h"

using namespace llvm;

namespace gpucc {

std::string emitVulkan(Attempt &A, Unit &Program) {
  const Options &Opts = A.J.Opts;
  Module &IR = *Program.Module;
  // Vulkan has no linkage, so what is still to be linked stays IR.
  bool StaysIR = Opts.EmitLLVM || Opts.Goal == Stage::Object;
  if (!StaysIR && !A.J.isWholeProgram())
    runPass(A, IR, "close-module");
  if (!StaysIR)
    vulkan::keepLinksApart(IR);
  optimize(A, IR, /*Machine=*/nullptr);
  if (A.failed())
    return {};
  A.save("optimized.bc", IR);
  if (StaysIR)
    return emitLLVM(A, Program);

  setCrashActivity("lowering for Vulkan");
  if (Opts.DebugInfo || A.TrackLines)
    stripNonLineTableDebugInfo(IR);
  else
    StripDebugInfo(IR);
  const amdgpu::DeviceLibraryOptions &Flags = A.J.settings().DeviceLibraries;
  vulkan::MathOptions Math = {
      Flags.FiniteOnly, is_contained(Opts.ClangFlags, "-cl-denorms-are-zero"),
      Flags.CorrectlyRoundedSqrt};
  KernelInterface &Interface =
      Program.Interface ? *Program.Interface : Program.Interface.emplace();
  std::optional<spirv::Module> M = vulkan::compile(
      IR, Interface, Opts.Environment, Opts.Vulkan, Math, A.Diags,
      [&](const Module &Lowered) { A.save("lowered.bc", Lowered); });
  if (!M)
    return {};
  Program.Module.reset();
  spirv::embedInterface(*M, packInterface(A.J, Program));
  A.save("emitted.spv", Opts.TemporariesFolder ? spirv::write(*M) : "");
  return finishSPIRV(A, std::move(*M));
}

} // namespace gpucc
