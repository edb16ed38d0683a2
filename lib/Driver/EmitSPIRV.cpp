// From linked IR to a validated SPIR-V module.

#include "Job.h"
#include "gpucc/Interface/JSON.h"
#include "gpucc/Offload/Manifest.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/ModuleIndex.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/IR/DebugInfo.h"

using namespace llvm;

namespace gpucc {

/// The translator knows which declarations are built-ins; the others come back
/// as imports.
static void checkImports(Attempt &A, const spirv::ModuleIndex &Index,
                         const Module &IR) {
  for (const spirv::LinkedSymbol &Symbol : Index.symbols()) {
    if (Symbol.Linkage != spv::LinkageType::Import)
      continue;
    const GlobalValue *Declaration = IR.getNamedValue(Symbol.Name);
    if (Declaration)
      checkImport(A, *Declaration);
    else
      A.Diags.error("the SPIR-V translator has no instruction for " +
                    quotedName(Symbol.Name));
  }
}

static void checkValidity(Attempt &A, const spirv::ModuleIndex &Index) {
  const spirv::TargetEnvironment &Target = A.J.Opts.Environment;
  const spirv::Module &M = Index.module();
  std::optional<spirv::Invalidity> Invalid =
      spirv::validate(M, Target.validator(M.SPIRVVersion));
  if (!Invalid)
    return;
  std::vector<spirv::ModuleIndex::Use> Uses = Index.firstUses(Invalid->At);
  A.Diags.report(Severity::Error, Uses.empty() ? SourcePlace() : Uses[0].Place,
                 "this has no valid SPIR-V for " + Target.name() + ": " +
                     Invalid->Message);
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

  std::string Manifest = lowerHIP(A, IR);
  if (A.failed())
    return {};
  setCrashActivity("legalising for SPIR-V");
  if (Opts.DebugInfo || A.TrackLines)
    stripNonLineTableDebugInfo(IR);
  else
    StripDebugInfo(IR);
  legalizeForSPIRV(IR, Opts.Environment, A.Diags);
  if (A.failed())
    return {};
  A.save("legalized.bc", IR);

  setCrashActivity("translating to SPIR-V");
  spirv::Module M;
  if (!A.check(A.J.Translator->toSPIRV(toBitcode(IR)).moveInto(M)))
    return {};
  A.save("translated.spv", Opts.TemporariesFolder ? spirv::write(M) : "");
  spirv::repairTranslation(M);
  // An object keeps its debug scopes, where they are valid, because the
  // translator reads lines back only with them.
  if (Opts.Goal == Stage::Module || A.TrackLines ||
      (Opts.DebugInfo &&
       spirv::validate(M, spirv::universalEnvironment(M.SPIRVVersion))))
    spirv::keepOnlyLines(M);
  if (!Manifest.empty())
    spirv::embedDocument(M, offload::ManifestPrefix, Manifest);
  if (Program.Interface)
    spirv::embedInterface(M, toCompactJSON(*Program.Interface));

  spirv::ModuleIndex Index(M);
  checkImports(A, Index, IR);
  spirv::reportMismatches(Index, spirv::analyze(Index), Opts.Environment,
                          A.Diags);
  if (!A.failed())
    checkValidity(A, Index);
  if (Opts.Goal != Stage::Assembly)
    return spirv::write(M);
  std::string Text;
  A.check(spirv::disassemble(M).moveInto(Text));
  return Text;
}

} // namespace gpucc
