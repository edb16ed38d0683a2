// Vulkan's compute shaders.

#include "SPIRV.h"
#include "Targets.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Transforms/Calls.h"
#include "gpucc/Vulkan/Compile.h"
#include "llvm/IR/InstIterator.h"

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
  std::optional<spirv::Module> translate(Attempt &A, Unit &Program,
                                         offload::Manifest *HIP,
                                         hip::WarpForm Warps) override;
};

} // namespace

Error VulkanTarget::checkHIP(const Job &J, const Input &In) const {
  if (J.ForRuntime && Environment.base().Release < 120)
    return createStringError(
        "HIP needs the device addresses of Vulkan 1.2, which " +
        Environment.name() + " lacks");
  return SPIRVTarget::checkHIP(J, In);
}

/// Once the functions that take pointers are inlined. It stops at \p Limit.
static uint64_t sizeInShader(const Function &F, uint64_t Limit,
                             DenseMap<const Function *, uint64_t> &Sizes) {
  if (auto [Known, IsNew] = Sizes.try_emplace(&F); !IsNew)
    return Known->second;
  uint64_t Size = F.getInstructionCount();
  for (const Instruction &I : instructions(F))
    if (const Function *Callee = calleeOf(I);
        Callee && any_of(Callee->args(), [](const Argument &A) {
          return A.getType()->isPointerTy();
        }))
      Size += sizeInShader(*Callee, Limit, Sizes);
  return Sizes[&F] = std::min(Size, Limit);
}

/// A shader that nobody has asked for must not make a quick compile a long one.
static bool checkGrowth(Module &M, DiagnosticList &Diags) {
  uint64_t Limit = 50000 + 20ULL * M.getInstructionCount();
  DenseMap<const Function *, uint64_t> Sizes;
  for (const Function &Kernel : make_filter_range(M, isKernel))
    if (sizeInShader(Kernel, Limit, Sizes) == Limit)
      Diags.error(Kernel,
                  "inlining would make " + quotedName(Kernel.getName()) +
                      " very large; --offload-arch=vulkan tries anyway");
  return !Diags.hasErrors();
}

std::optional<spirv::Module> VulkanTarget::translate(Attempt &A, Unit &Program,
                                                     offload::Manifest *HIP,
                                                     hip::WarpForm Warps) {
  const Options &Opts = A.J.Opts;
  setCrashActivity("lowering for Vulkan");
  if (A.J.To.get() != this && !checkGrowth(*Program.Module, A.Diags))
    return std::nullopt;
  PassRunner Passes = A.passesFor(*Program.Module);
  if (HIP)
    chooseWarps(Passes, Warps);
  stripDebugInfo(A, Passes.IR);
  const CodeSettings &Settings = A.J.settings();
  KernelInterface &Interface =
      Program.Interface ? *Program.Interface : Program.Interface.emplace();
  vulkan::MathOptions Math = {
      Settings.FiniteOnly,
      is_contained(Opts.ClangFlags, option::FlushDenormals),
      Settings.CorrectlyRoundedDivideSqrt};
  // A link of device code does not have the flags of its sources.
  if (HIP && Interface.Options) {
    Math.FlushDenormals = Interface.Options->count(option::FlushDenormals);
    Math.CorrectlyRoundedDivideSqrt =
        Interface.Options->count(option::RoundCorrectly);
  }
  std::optional<spirv::Module> M = vulkan::compile(
      Passes, Interface, HIP, Environment,
      HIP ? vulkan::Options() : Opts.Vulkan, Math,
      [&](const Module &Lowered) { A.save("lowered.bc", Lowered); });
  if (!M)
    return std::nullopt;
  Program.Module.reset();
  spirv::embedInterface(*M, A.packInterface(Program));
  A.save("emitted.spv", Opts.TemporariesFolder ? spirv::write(*M) : "");
  return M;
}

std::string VulkanTarget::emit(Attempt &A, Unit &Program) {
  const Options &Opts = A.J.Opts;
  Module &IR = *Program.Module;
  bool LowersHIP = hip::needsRuntime(IR) && A.J.isWholeProgram();
  // Vulkan has no linkage, so what is still to be linked stays IR.
  bool StaysIR = Opts.EmitLLVM || (Opts.Goal == Stage::Object && !LowersHIP);
  PassRunner Passes = A.passesFor(IR);
  if (!StaysIR && !A.J.isWholeProgram())
    Passes.run(CloseModulePass());
  LowersHIP |= hip::isMarked(IR) && !is32Bit() && !StaysIR;
  if (LowersHIP)
    prepareHIP(A, Program, Passes);
  else if (!StaysIR || A.J.isWholeProgram())
    checkAccesses(A, Program, Passes);
  if (!StaysIR)
    Passes.run(vulkan::KeepLinksApartPass());
  optimize(A, IR);
  if (A.failed())
    return {};
  A.save("optimized.bc", IR);
  if (StaysIR)
    return A.emitLLVM(Program);

  std::optional<offload::Manifest> Manifest =
      LowersHIP ? lowerHIP(A, Passes) : std::nullopt;
  if (A.failed())
    return {};
  std::optional<spirv::Module> M = translate(
      A, Program, Manifest ? &*Manifest : nullptr, hip::WarpForm::Both);
  if (!M)
    return {};
  if (Manifest)
    spirv::embedManifest(*M, std::move(*Manifest));
  return finish(A, std::move(*M));
}

std::unique_ptr<DeviceTarget> createVulkanTarget(const TargetID &ID,
                                                 const Options &Opts) {
  spirv::TargetEnvironment Environment = Opts.Environment;
  if (!Environment.isVulkan())
    Environment.setBase(*spirv::findEnvironment("vulkan1.2"));
  return std::make_unique<VulkanTarget>(ID, std::move(Environment));
}

} // namespace gpucc
