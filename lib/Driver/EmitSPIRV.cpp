// From linked IR to a validated SPIR-V module.

#include "Job.h"
#include "gpucc/Offload/Manifest.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/ModuleIndex.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Transforms/Divergence.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"

using namespace llvm;

namespace gpucc {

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
      checkImport(A, *Declaration);
    else
      A.Diags.error("the SPIR-V translator has no instruction for " +
                    quotedName(Symbol.Name));
  }
}

static std::optional<spirv::Module>
translate(Attempt &A, Unit &Program,
          std::optional<offload::Manifest> Manifest) {
  const Options &Opts = A.J.Opts;
  setCrashActivity("translating to SPIR-V");
  std::string Bitcode = toBitcode(*Program.Module);
  Program.Module.reset();
  std::string Interface = packInterface(A.J, Program);
  spirv::Module M;
  if (!A.check(A.J.Translator->toSPIRV(Bitcode).moveInto(M)))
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

std::string emitSPIRV(Attempt &A, Unit &Program) {
  const Options &Opts = A.J.Opts;
  Module &IR = *Program.Module;
  linkHIPLibrary(A, IR, /*Machine=*/nullptr);
  optimize(A, IR, /*Machine=*/nullptr);
  if (A.failed())
    return {};
  A.save("optimized.bc", IR);
  if (Opts.EmitLLVM)
    return emitLLVM(A, Program);

  std::optional<offload::Manifest> Manifest = lowerHIP(A, IR);
  if (A.failed())
    return {};
  setCrashActivity("legalising for SPIR-V");
  if (Opts.DebugInfo || A.TrackLines)
    stripNonLineTableDebugInfo(IR);
  else
    StripDebugInfo(IR);
  liftBarriers(IR, A.Diags);
  legalizeForSPIRV(IR, Opts.Environment, A.Diags);
  if (A.failed())
    return {};
  A.save("legalized.bc", IR);

  std::optional<spirv::Module> M = translate(A, Program, std::move(Manifest));
  return M ? finishSPIRV(A, std::move(*M)) : "";
}

} // namespace gpucc
