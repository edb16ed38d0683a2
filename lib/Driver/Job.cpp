// Runs a job's steps in order, and again with lines tracked if that would
// improve an error.

#include "Job.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Collects what LLVM's linker, optimiser and back end have to say.
class Handler final : public DiagnosticHandler {
public:
  explicit Handler(Attempt &A) : A(A), Settings(A.J.settings()) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override;
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Settings.PassedRemarks && Settings.PassedRemarks->match(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Settings.MissedRemarks && Settings.MissedRemarks->match(Pass);
  }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Settings.AnalysisRemarks && Settings.AnalysisRemarks->match(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return Settings.PassedRemarks || Settings.MissedRemarks ||
           Settings.AnalysisRemarks;
  }

private:
  Attempt &A;
  const CodeSettings &Settings;
};

} // namespace

static SourcePlace placeOf(const DiagnosticInfoWithLocationBase &Info) {
  DiagnosticLocation At = Info.getLocation();
  if (!At.isValid() || !At.getLine())
    return SourcePlace::of(Info.getFunction());
  return SourcePlace::at(At.getAbsolutePath(), At.getLine(), At.getColumn());
}

bool Handler::handleDiagnostics(const DiagnosticInfo &Info) {
  static constexpr Severity Levels[] = {Severity::Error, Severity::Warning,
                                        Severity::Remark, Severity::Note};
  Severity Level = Levels[Info.getSeverity()];
  // An unmet loop pragma is passed on to the runtime, which may yet meet it.
  if (isa<DiagnosticInfoOptimizationFailure>(Info) && !A.J.To.isAMDGPU())
    return true;

  if (const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info)) {
    if (Remark->isEnabled())
      A.Diags.report(Level, placeOf(*Remark), Remark->getMsg());
  } else if (const auto *Unsupported =
                 dyn_cast<DiagnosticInfoUnsupported>(&Info)) {
    A.Diags.report(Level, placeOf(*Unsupported), Unsupported->getMessage());
  } else {
    std::string Message;
    raw_string_ostream OS(Message);
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
    const auto *Limit = dyn_cast<DiagnosticInfoResourceLimit>(&Info);
    A.Diags.report(
        Level, Limit ? SourcePlace::of(Limit->getFunction()) : SourcePlace(),
        StringRef(Message).rtrim());
  }
  return true;
}

Attempt::Attempt(Job &J, bool TrackLines) : J(J), TrackLines(TrackLines) {
  Context.setDiagnosticHandler(std::make_unique<Handler>(*this));
}

bool Attempt::check(Error E) {
  if (!E)
    return true;
  Diags.error(std::move(E));
  return false;
}

void Attempt::save(StringRef Suffix, StringRef Contents, const Input *Of) {
  if (!J.Opts.TemporariesFolder || TrackLines)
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

std::string emitLLVM(Attempt &A, Unit &Program) {
  attachInterface(Program);
  if (A.J.Opts.Goal != Stage::Assembly)
    return toBitcode(*Program.Module);
  std::string Text;
  raw_string_ostream OS(Text);
  Program.Module->print(OS, nullptr);
  return Text;
}

bool checkImport(Attempt &A, const GlobalValue &Symbol) {
  const Job &J = A.J;
  const auto *F = dyn_cast<Function>(&Symbol);
  std::optional<Builtin> B = F ? findBuiltinFor(*F) : std::nullopt;
  if (F && F->hasFnAttribute("dontcall-error")) {
    reportAtUses(Symbol, F->getFnAttribute("dontcall-error").getValueAsString(),
                 A.Diags);
    return false;
  }
  // With -nogpulib, the user links the built-ins.
  if (B && !B->HasForeignTypes &&
      (!J.To.isAMDGPU() || J.Opts.LinkDeviceLibraries)) {
    reportAtUses(Symbol,
                 "built-in " + quotedName(Symbol.getName()) +
                     " is not available for " +
                     (J.To.isAMDGPU() ? J.To.Processor : "SPIR-V"),
                 A.Diags);
    return false;
  }
  if (!J.isWholeProgram())
    return true;
  reportAtUses(Symbol,
               (F ? "undefined function " : "undefined variable ") +
                   quotedName(Symbol.getName()),
               A.Diags);
  if (J.isSelfContainedHIP())
    A.Diags.note(
        "to use device code from another file, compile both with -fgpu-rdc");
  return false;
}

static Product runSteps(Attempt &A) {
  const Job &J = A.J;
  Unit Program = linkInputs(A);
  if (A.failed())
    return {};
  A.save("frontend.bc", *Program.Module);
  if (J.stopsAtIR())
    return {emitLLVM(A, Program)};
  // Most sources of a HIP program have no device code.
  if (J.isPassOfProgram() && J.Opts.Goal == Stage::Module &&
      !J.Opts.DeviceOnly && J.Side->Symbols.empty())
    return {};
  // Such IR always has lines, in case its link fails.
  if (J.Inputs.front().Kind == InputKind::IR &&
      hip::needsRuntime(*Program.Module) && !J.Opts.DebugInfo && !A.TrackLines)
    StripDebugInfo(*Program.Module);

  if (J.isSelfContainedHIP() && !J.To.isAMDGPU())
    hip::noteHome(*Program.Module, J.Inputs.front().Contents->getBuffer());

  bool DescribesOnly = J.Opts.Goal == Stage::Interface;
  // An object from another compiler may call any of our functions.
  if ((J.isWholeProgram() || DescribesOnly) && Program.Objects.empty())
    runPass(A, *Program.Module, "close-module");
  runPass(A, *Program.Module, "build-local-tables");
  if (A.failed())
    return {};

  Product Result;
  if (J.To.isAMDGPU())
    Result.Bytes = emitAMDGPU(A, Program);
  else if (J.isVulkan())
    Result.Bytes = emitVulkan(A, Program);
  else if (!DescribesOnly)
    Result.Bytes = emitSPIRV(A, Program);
  Result.Interface = std::move(Program.Interface);
  return Result;
}

/// Where the target hides a feature, Clang says only that a type or a function
/// does not exist. Compiling as if it were there finds what the code needs.
static void explainMissingFeatures(Job &J, DiagnosticList &Diags) {
  if (!J.writesSPIRV() || J.Inputs.front().isHIP() ||
      missingFeatures(J.Opts.Environment).empty())
    return;
  Attempt Unrestricted(J, /*TrackLines=*/true);
  Unrestricted.ShowAllFeatures = true;
  runSteps(Unrestricted);
  for (const Diagnostic &D : Unrestricted.Diags.all())
    if (D.Level == Severity::Error)
      Diags.report(Severity::Note, D.Place, D.Message);
}

std::optional<Product> runJob(Job &J) {
  Attempt First(J, /*TrackLines=*/false);
  Product Result = runSteps(First);
  DiagnosticList Diags = std::move(First.Diags);
  if (First.FrontEndFailed) {
    explainMissingFeatures(J, Diags);
  } else if (Diags.needsPlaces()) {
    Attempt Second(J, /*TrackLines=*/true);
    runSteps(Second);
    if (Second.Diags.hasErrors())
      Diags = std::move(Second.Diags);
  }
  if (printDiagnostics(J, Diags) || First.FrontEndFailed)
    return std::nullopt;
  Result.Read = std::move(First.Read);

  return Result;
}

} // namespace gpucc
