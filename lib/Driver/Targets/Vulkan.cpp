// Vulkan's compute shaders.

#include "SPIRV.h"
#include "Targets.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Vulkan/Compile.h"

using namespace llvm;

namespace gpucc {
namespace {

class VulkanTarget final : public SPIRVTarget {
public:
  using SPIRVTarget::SPIRVTarget;

private:
  Error checkHIP(const Job &J, const Input &In) const override;
  /// The limits depend on where the arguments go, and are checked later.
  std::optional<uint64_t> maxArgumentBytes() const override {
    return UINT64_MAX;
  }
  std::string emit(Attempt &A, Unit &Program) override;
};

} // namespace

Error VulkanTarget::checkHIP(const Job &J, const Input &In) const {
  if (J.ForRuntime)
    return createStringError("HIP cannot be compiled for " +
                             Environment.name() +
                             ", which has no pointers to share with a host");
  return SPIRVTarget::checkHIP(J, In);
}

std::string VulkanTarget::emit(Attempt &A, Unit &Program) {
  const Options &Opts = A.J.Opts;
  Module &IR = *Program.Module;
  // Vulkan has no linkage, so what is still to be linked stays IR.
  bool StaysIR = Opts.EmitLLVM || Opts.Goal == Stage::Object;
  PassRunner Passes = A.passesFor(IR);
  if (!StaysIR && !A.J.isWholeProgram())
    Passes.run(CloseModulePass());
  if (!StaysIR)
    Passes.run(vulkan::KeepLinksApartPass());
  optimize(A, IR);
  if (A.failed())
    return {};
  A.save("optimized.bc", IR);
  if (StaysIR)
    return A.emitLLVM(Program);

  setCrashActivity("lowering for Vulkan");
  stripDebugInfo(A, IR);
  const CodeSettings &Settings = A.J.settings();
  vulkan::MathOptions Math = {
      Settings.FiniteOnly,
      is_contained(Opts.ClangFlags, "-cl-denorms-are-zero"),
      Settings.CorrectlyRoundedDivideSqrt};
  KernelInterface &Interface =
      Program.Interface ? *Program.Interface : Program.Interface.emplace();
  std::optional<spirv::Module> M = vulkan::compile(
      Passes, Interface, Environment, Opts.Vulkan, Math,
      [&](const Module &Lowered) { A.save("lowered.bc", Lowered); });
  if (!M)
    return {};
  Program.Module.reset();
  spirv::embedInterface(*M, A.packInterface(Program));
  A.save("emitted.spv", Opts.TemporariesFolder ? spirv::write(*M) : "");
  return finish(A, std::move(*M));
}

std::unique_ptr<DeviceTarget> createVulkanTarget(const TargetID &ID,
                                                 const Options &Opts) {
  return std::make_unique<VulkanTarget>(ID, Opts.Environment);
}

} // namespace gpucc
