// From linked IR to a validated SPIR-V module.

#include "Job.h"
#include "gpucc/Interface/JSON.h"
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
    if (const GlobalValue *Declaration = IR.getNamedValue(Symbol.Name))
      reportUndefinedSymbol(A, *Declaration);
    else
      A.Diags.error("the SPIR-V translator has no instruction for " +
                    quotedName(Symbol.Name));
  }
}

static void checkValidity(Attempt &A, const spirv::Module &M) {
  const spirv::Environment &Env = *A.J.Opts.Environment;
  std::optional<spirv::Invalidity> Invalid = spirv::validate(
      M, Env.Validator.value_or(spirv::universalEnvironment(M.SPIRVVersion)));
  if (Invalid)
    A.Diags.report(Severity::Error,
                   Invalid->At ? spirv::ModuleIndex(M).placeOf(*Invalid->At)
                               : SourcePlace(),
                   "this has no valid SPIR-V for " + Env.Name + ": " +
                       Invalid->Message);
}

std::string emitSPIRV(Attempt &A, Unit &Program) {
  const Options &Opts = A.J.Opts;
  Module &IR = *Program.Module;
  optimize(A, IR, /*Machine=*/nullptr);
  if (A.failed())
    return {};
  A.save("optimized.bc", IR);
  if (Opts.EmitLLVM)
    return emitLLVM(A, Program);

  setCrashActivity("legalising for SPIR-V");
  if (Opts.DebugInfo || A.TrackLines)
    stripNonLineTableDebugInfo(IR);
  else
    StripDebugInfo(IR);
  legalizeForSPIRV(IR, A.Diags);
  if (A.failed())
    return {};
  A.save("legalized.bc", IR);

  setCrashActivity("translating to SPIR-V");
  spirv::Module M;
  if (!A.check(
          A.J.Translator->toSPIRV(toBitcode(IR), Opts.Environment->MaxVersion)
              .moveInto(M)))
    return {};
  A.save("translated.spv", Opts.TemporariesFolder ? spirv::write(M) : "");
  spirv::repairTranslation(M);
  // The translator reads lines back only with the scopes that go with them.
  if (Opts.Goal == Stage::Module || A.TrackLines)
    spirv::keepOnlyLines(M);
  if (Program.Interface)
    spirv::embedInterface(M, toCompactJSON(*Program.Interface));

  if (A.J.isWholeProgram())
    checkImports(A, spirv::ModuleIndex(M), IR);
  if (!A.failed())
    checkValidity(A, M);
  if (Opts.Goal != Stage::Assembly)
    return spirv::write(M);
  std::string Text;
  A.check(spirv::disassemble(M).moveInto(Text));
  return Text;
}

} // namespace gpucc
