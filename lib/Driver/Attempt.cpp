#include "Attempt.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {

Attempt::Attempt(Job &J, DeviceTarget &To, Purpose Why)
    : J(J), TrackLines(Why >= ToFindLines), To(To), Why(Why) {
  J.listenTo(Context, Diags);
}

bool Attempt::check(Error E) {
  if (!E)
    return true;
  Diags.error(std::move(E));
  return false;
}

void Attempt::save(StringRef Suffix, StringRef Contents, const Input *Of) {
  if (!J.Opts.TemporariesFolder || Why != ToCompile)
    return;
  const Input &In = Of ? *Of : J.Inputs.front();
  SmallString<128> Path(*J.Opts.TemporariesFolder);
  sys::path::append(Path, In.stem() + (J.isPassOfProgram() ? "-" : "") +
                              J.PassName + "." + Suffix);
  if (check(claimOutput(Path, "a temporary of '" + In.Path + "'")))
    check(writeFile(Path, Contents));
}

void Attempt::save(StringRef Suffix, const Module &M) {
  if (J.Opts.TemporariesFolder)
    save(Suffix, toBitcode(M));
}

std::string Attempt::emitLLVM(Unit &Program) const {
  Program.attachInterface();
  if (J.Opts.Goal != Stage::Assembly)
    return toBitcode(*Program.Module);
  std::string Text;
  raw_string_ostream OS(Text);
  Program.Module->print(OS, nullptr);
  return Text;
}

bool Attempt::checkImport(const GlobalValue &Symbol, StringRef BuiltinsOf) {
  const auto *F = dyn_cast<Function>(&Symbol);
  std::optional<Builtin> B = F ? findBuiltinFor(*F) : std::nullopt;
  if (F && F->hasFnAttribute("dontcall-error")) {
    reportAtUses(Symbol, F->getFnAttribute("dontcall-error").getValueAsString(),
                 Diags);
    return false;
  }
  if (B && !B->HasForeignTypes && !BuiltinsOf.empty()) {
    reportAtUses(Symbol,
                 "built-in " + quotedName(Symbol.getName()) +
                     " is not available for " + BuiltinsOf,
                 Diags);
    return false;
  }
  if (!J.isWholeProgram())
    return true;
  reportAtUses(Symbol,
               (F ? "undefined function " : "undefined variable ") +
                   quotedName(Symbol.getName()),
               Diags);
  if (J.isSelfContainedHIP())
    Diags.note(
        "to use device code from another file, compile both with -fgpu-rdc");
  return false;
}

Product Attempt::run() {
  Unit Program = linkInputs();
  if (failed())
    return {};
  save("frontend.bc", *Program.Module);
  if (J.stopsAtIR())
    return {emitLLVM(Program)};
  // Most sources of a HIP program have no device code.
  if (J.isPassOfProgram() && J.Opts.Goal == Stage::Module &&
      !J.Opts.DeviceOnly && J.Side->Symbols.empty())
    return {};
  // Such IR always has lines, in case its link fails.
  if (J.Inputs.front().Kind == InputKind::IR &&
      hip::needsRuntime(*Program.Module) && !J.Opts.DebugInfo && !TrackLines)
    StripDebugInfo(*Program.Module);

  To.beforeClosing(*this, *Program.Module);
  bool DescribesOnly = J.Opts.Goal == Stage::Interface;
  PassRunner Passes = passesFor(*Program.Module);
  // An object from another compiler may call any of our functions.
  if ((J.isWholeProgram() || DescribesOnly) && Program.Objects.empty())
    Passes.run(CloseModulePass());
  if (!Passes.run(BuildLocalTablesPass(Diags)))
    return {};

  Product Result;
  Result.Bytes = To.emit(*this, Program);
  Result.Interface = std::move(Program.Interface);
  Result.Companions = std::move(Companions);
  return Result;
}

} // namespace gpucc
