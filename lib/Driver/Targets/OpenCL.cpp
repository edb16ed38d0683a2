// SPIR-V for OpenCL, which HIP programs run too.

#include "OwnNames.h"
#include "SPIRV.h"
#include "Targets.h"
#include "gpucc/Offload/Bundle.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/ModuleIndex.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Workers.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/Bitcode/BitcodeReader.h"

using namespace llvm;

namespace gpucc {
namespace {

class OpenCLTarget final : public SPIRVTarget {
public:
  using SPIRVTarget::SPIRVTarget;

private:
  Error start(const Job &J) override;
  void showSteps(const Job &J) const override;
  std::optional<uint64_t> maxArgumentBytes() const override;
  std::string emit(Attempt &A, Unit &Program) override;

  std::optional<spirv::Module> translate(Attempt &A, Unit &Program,
                                         offload::Manifest *HIP,
                                         hip::WarpForm Warps) override;
  std::optional<spirv::Module>
  translateWithCompanions(Attempt &A, Unit &Program, offload::Manifest &HIP);
};

} // namespace

/// The translator starts first, and loads while Clang works.
Error OpenCLTarget::start(const Job &J) {
  if (Error E = SPIRVTarget::start(J))
    return E;
  return writesSPIRV(J) && !J.Opts.DryRun ? Translator->warmUp()
                                          : Error::success();
}

void OpenCLTarget::showSteps(const Job &J) const {
  if (writesSPIRV(J))
    showStep("translator", Translator->command(spirv::version(1, 0)));
  SPIRVTarget::showSteps(J);
}

std::optional<uint64_t> OpenCLTarget::maxArgumentBytes() const {
  if (Environment.profile())
    return Environment.profile()->MaxArgumentBytes;
  if (Environment.base().IsEmbedded)
    return 256;
  return std::nullopt;
}

/// The translator knows which declarations are built-ins; the others come back
/// as imports. Those are rare, so the IR is read again only for them.
static void checkImports(Attempt &A, const spirv::Module &M,
                         StringRef Bitcode) {
  std::unique_ptr<Module> IR;
  for (const spirv::LinkedSymbol &Symbol : spirv::ModuleIndex(M).symbols()) {
    if (Symbol.Linkage != spv::LinkageType::Import)
      continue;
    if (!IR &&
        !A.check(parseBitcodeFile({Bitcode, ""}, A.Context).moveInto(IR)))
      return;
    if (const GlobalValue *Declaration = IR->getNamedValue(Symbol.Name))
      A.checkImport(*Declaration, "SPIR-V");
    else
      A.Diags.error("the SPIR-V translator has no instruction for " +
                    quotedName(Symbol.Name));
  }
}

std::optional<spirv::Module> OpenCLTarget::translate(Attempt &A, Unit &Program,
                                                     offload::Manifest *HIP,
                                                     hip::WarpForm Warps) {
  const Options &Opts = A.J.Opts;
  setCrashActivity("legalising for SPIR-V");
  PassRunner Passes = A.passesFor(*Program.Module);
  if (HIP)
    chooseWarps(Passes, Warps);
  stripDebugInfo(A, Passes.IR);
  legalizeForSPIRV(Passes, Environment);
  if (A.failed())
    return std::nullopt;
  A.save("legalized.bc", Passes.IR);

  setCrashActivity("translating to SPIR-V");
  StringMap<std::string> TrueNames = hideOwnNames(*Program.Module);
  std::string Bitcode = toBitcode(*Program.Module);
  Program.Module.reset();
  std::string Interface = A.packInterface(Program);
  spirv::Module M;
  if (!A.check(Translator->toSPIRV(Bitcode).moveInto(M)))
    return std::nullopt;
  A.save("translated.spv", Opts.TemporariesFolder ? spirv::write(M) : "");
  spirv::repairTranslation(M);
  // An object keeps its debug scopes, where they are valid, because the
  // translator reads lines back only with them.
  if (Opts.Goal == Stage::Module || A.TrackLines ||
      (Opts.DebugInfo &&
       spirv::validate(M, spirv::universalEnvironment(M.SPIRVVersion))))
    spirv::keepOnlyLines(M);
  if (!Interface.empty())
    spirv::embedInterface(M, Interface);

  checkImports(A, M, Bitcode);
  restoreOwnNames(M, TrueNames);
  return M;
}

/// A bundle may also get the kernels for sub-groups, and the shaders. Each is
/// made from a copy of the IR, and the program does without one that fails.
std::optional<spirv::Module>
OpenCLTarget::translateWithCompanions(Attempt &A, Unit &Program,
                                      offload::Manifest &HIP) {
  struct Companion {
    StringRef Id;
    std::unique_ptr<DeviceTarget> To;
    hip::WarpForm Warps;
    std::string Bytes, Problem;
  };
  const Options &Opts = A.J.Opts;
  std::vector<Companion> All;
  if (A.J.ServesAnyDevice)
    All.push_back({offload::ShaderId, createVulkanTarget(shaders(), Opts),
                   hip::WarpForm::Both});
  if (any_of(HIP.Kernels, std::mem_fn(&offload::Kernel::HasHardwareWarps)))
    All.push_back({offload::SubGroupsId, createOpenCLTarget(ID, Opts),
                   hip::WarpForm::Hardware});
  std::string Bitcode = All.empty() ? "" : toBitcode(*Program.Module);
  const std::optional<KernelInterface> Interface = Program.Interface;

  auto Make = [&](Companion &C) {
    auto &To = static_cast<SPIRVTarget &>(*C.To);
    Attempt Own(A.J, To, Attempt::ToAccompany);
    Unit Copy = {nullptr, Interface};
    offload::Manifest Manifest = HIP;
    if (Own.check(To.start(A.J)) &&
        Own.check(
            parseBitcodeFile({Bitcode, ""}, Own.Context).moveInto(Copy.Module)))
      if (auto M = To.translate(Own, Copy, &Manifest, C.Warps)) {
        spirv::embedManifest(*M, std::move(Manifest));
        C.Bytes = To.finish(Own, std::move(*M));
      }
    for (const Diagnostic &D : Own.Diags.all())
      if (D.Level == Severity::Error && C.Problem.empty())
        C.Problem = D.Message;
  };
  std::optional<spirv::Module> M;
  A.J.Bundling->run(All.size() + 1, [&](size_t Index) {
    if (Index < All.size())
      Make(All[Index]);
    else
      M = translate(A, Program, &HIP, hip::WarpForm::Emulated);
    return true;
  });
  for (Companion &C : All)
    if (C.Problem.empty())
      A.Companions[C.Id.str()] = std::move(C.Bytes);
    else if (C.Id == offload::ShaderId)
      HIP.WhyNoShader = C.Problem;
  return M;
}

std::string OpenCLTarget::emit(Attempt &A, Unit &Program) {
  const Options &Opts = A.J.Opts;
  // The front end knows all there is to say about the kernels.
  if (Opts.Goal == Stage::Interface)
    return {};
  Module &IR = *Program.Module;
  bool LowersHIP = hip::isMarked(IR) && !is32Bit() && A.J.isWholeProgram();
  PassRunner Passes = A.passesFor(IR);
  if (LowersHIP)
    prepareHIP(A, Program, Passes);
  else if (A.J.isWholeProgram())
    checkAccesses(A, Program, Passes);
  optimize(A, IR);
  if (A.failed())
    return {};
  A.save("optimized.bc", IR);
  if (Opts.EmitLLVM)
    return A.emitLLVM(Program);

  std::optional<offload::Manifest> Manifest =
      LowersHIP ? lowerHIP(A, Passes) : std::nullopt;
  if (A.failed())
    return {};
  std::optional<spirv::Module> M =
      Manifest && A.J.Bundling && !A.TrackLines
          ? translateWithCompanions(A, Program, *Manifest)
          : translate(A, Program, Manifest ? &*Manifest : nullptr,
                      hip::WarpForm::Emulated);
  if (!M)
    return {};
  if (Manifest)
    spirv::embedManifest(*M, std::move(*Manifest));
  return finish(A, std::move(*M));
}

std::unique_ptr<DeviceTarget> createOpenCLTarget(const TargetID &ID,
                                                 const Options &Opts) {
  return std::make_unique<OpenCLTarget>(ID, Opts.Environment.isVulkan()
                                                ? spirv::TargetEnvironment()
                                                : Opts.Environment);
}

} // namespace gpucc
