#include "Job.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Transcript.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace gpucc {
namespace {

class Handler final : public DiagnosticHandler {
public:
  Handler(const Job &J, DiagnosticList &Diags)
      : To(*J.To), Settings(J.settings()), Diags(Diags) {}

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
  const Target &To;
  const CodeSettings &Settings;
  DiagnosticList &Diags;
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
  if (isa<DiagnosticInfoOptimizationFailure>(Info) && To.IsCompiledAgain)
    return true;

  if (const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info)) {
    if (Remark->isEnabled())
      Diags.report(Level, placeOf(*Remark), Remark->getMsg());
  } else if (const auto *Unsupported =
                 dyn_cast<DiagnosticInfoUnsupported>(&Info)) {
    Diags.report(Level, placeOf(*Unsupported), Unsupported->getMessage());
  } else {
    std::string Message;
    raw_string_ostream OS(Message);
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
    const auto *Limit = dyn_cast<DiagnosticInfoResourceLimit>(&Info);
    Diags.report(Level,
                 Limit ? SourcePlace::of(Limit->getFunction()) : SourcePlace(),
                 StringRef(Message).rtrim());
  }
  return true;
}

void Job::listenTo(LLVMContext &Context, DiagnosticList &Diags) const {
  Context.setDiagnosticHandler(std::make_unique<Handler>(*this, Diags));
}

void showStep(StringRef Step, ArrayRef<std::string> Arguments) {
  messages() << " (" << Step << ")";
  for (const std::string &Argument : Arguments)
    sys::printArg(messages() << ' ', Argument, /*Quote=*/true);
  messages() << '\n';
}

bool writeFiles(ArrayRef<File> Files) {
  return all_of(Files, [](const File &F) {
    return succeeded(writeFile(F.Path, F.Contents));
  });
}

bool Job::prepare() {
  for (const Input &In : Inputs) {
    if (Opts.Goal == Stage::FrontEnd && In.Kind != InputKind::Source)
      return succeeded(createStringError(
          "'" + In.Path +
          "' is not a source, so it cannot be preprocessed or parsed"));
    if (!succeeded(To->checkInput(*this, In)))
      return false;
  }
  if (!succeeded(To->start(*this)))
    return false;
  for (const Input &In : Inputs) {
    std::optional<Invocation> How = Invocation::create(*this, In);
    if (!How ||
        (In.Kind == InputKind::Source && !succeeded(guardSideFiles(In, *How))))
      return false;
    Invocations.push_back(std::move(*How));
  }
  if (Opts.Verbose || Opts.DryRun) {
    for (auto [In, How] : zip(Inputs, Invocations))
      if (In.Kind == InputKind::Source)
        showStep("Clang, in process", How.Arguments);
    To->showSteps(*this);
  }
  return true;
}

std::optional<Product> Job::run() {
  return Invocations.front().endsInFrontEnd() ? runFrontEndOnly()
                                              : To->compile(*this);
}

} // namespace gpucc
