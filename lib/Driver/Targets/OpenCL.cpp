// SPIR-V for OpenCL, which HIP programs run too.

#include "SPIRV.h"
#include "Targets.h"
#include "gpucc/Offload/Manifest.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/ModuleIndex.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Transforms/HIP.h"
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

  /// Gives the manifest, if the module is for the HIP runtime.
  std::optional<offload::Manifest> lowerHIP(Attempt &A,
                                            PassRunner &Passes) const;
  std::optional<spirv::Module>
  translate(Attempt &A, Unit &Program,
            std::optional<offload::Manifest> Manifest);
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

static void prepareHIP(PassRunner &Passes) {
  setCrashActivity("preparing HIP for the optimiser");
  hip::Program HIP = {Passes.Diags};
  Passes.run(hip::CastKernelPointersPass(), hip::KeepLockStepPass(HIP),
             hip::LinkLibraryPass(Passes.Diags));
}

std::optional<offload::Manifest>
OpenCLTarget::lowerHIP(Attempt &A, PassRunner &Passes) const {
  setCrashActivity("lowering HIP for SPIR-V");
  hip::Program HIP = {A.Diags};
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

std::optional<spirv::Module>
OpenCLTarget::translate(Attempt &A, Unit &Program,
                        std::optional<offload::Manifest> Manifest) {
  const Options &Opts = A.J.Opts;
  setCrashActivity("translating to SPIR-V");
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
  if (Manifest)
    spirv::embedManifest(M, std::move(*Manifest));
  if (!Interface.empty())
    spirv::embedInterface(M, Interface);

  checkImports(A, M, Bitcode);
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
    prepareHIP(Passes);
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
  setCrashActivity("legalising for SPIR-V");
  stripDebugInfo(A, IR);
  legalizeForSPIRV(Passes, Environment);
  if (A.failed())
    return {};
  A.save("legalized.bc", IR);

  std::optional<spirv::Module> M = translate(A, Program, std::move(Manifest));
  return M ? finish(A, std::move(*M)) : "";
}

std::unique_ptr<DeviceTarget> createOpenCLTarget(const TargetID &ID,
                                                 const Options &Opts) {
  return std::make_unique<OpenCLTarget>(ID, Opts.Environment);
}

} // namespace gpucc
