// Prints the diagnostics of the later steps as Clang prints its own: with the
// source line and a caret, and under its colour, format, -w and -Werror flags.

#include "Job.h"
#include "gpucc/CodeGen/Warnings.h"
#include "gpucc/Support/Transcript.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/Support/WithColor.h"

using namespace clang;

namespace gpucc {

bool succeeded(llvm::Error E) {
  bool Succeeded = !E;
  llvm::handleAllErrors(std::move(E), [](const llvm::ErrorInfoBase &Info) {
    beginMessage();
    llvm::WithColor::error(messages(), "gpucc") << Info.message() << '\n';
  });
  return Succeeded;
}

static SourceLocation locate(const Job &J, const SourcePlace &Place,
                             SourceManager &Sources) {
  std::unique_ptr<llvm::MemoryBuffer> Text;
  for (const Input &In : J.Inputs)
    if (In.Kind == InputKind::Source &&
        (In.displayName() == Place.File || In.Path == Place.File))
      Text = llvm::MemoryBuffer::getMemBuffer(In.Contents->getBuffer(),
                                              In.displayName());
  if (!Text && llvm::sys::fs::is_regular_file(Place.File))
    if (auto Read = llvm::MemoryBuffer::getFile(Place.File))
      Text = std::move(*Read);
  // A #line directive or a moved file can leave a place with no text behind it.
  unsigned Column = std::max(Place.Column, 1U);
  if (!Text || Text->getBuffer().count('\n') + 1 < Place.Line)
    return {};
  return Sources.translateLineCol(Sources.createFileID(std::move(Text)),
                                  Place.Line, Column);
}

static DiagnosticsEngine::Level levelOf(Severity Level,
                                        const DiagnosticsEngine &Diags) {
  switch (Level) {
  case Severity::Note:
    return DiagnosticsEngine::Note;
  case Severity::Remark:
    return DiagnosticsEngine::Remark;
  case Severity::Warning:
    if (Diags.getIgnoreAllWarnings())
      return DiagnosticsEngine::Ignored;
    return Diags.getWarningsAsErrors() ? DiagnosticsEngine::Error
                                       : DiagnosticsEngine::Warning;
  case Severity::Error:
    break;
  }
  return DiagnosticsEngine::Error;
}

bool printDiagnostics(const Job &J, const DiagnosticList &List) {
  if (List.all().empty())
    return false;
  const CompilerInvocation &Clang = *J.Invocations.front().Clang;
  IntrusiveRefCntPtr<DiagnosticOptions> Style =
      new DiagnosticOptions(Clang.getDiagnosticOpts());
  TextDiagnosticPrinter Printer(messages(), Style.get());
  DiagnosticsEngine Diags(new DiagnosticIDs, Style, &Printer,
                          /*ShouldOwnClient=*/false);
  ProcessWarningOptions(Diags, *Style, /*ReportDiags=*/false);
  Diags.setErrorLimit(Style->ErrorLimit);
  FileManager Files({});
  SourceManager Sources(Diags, Files);

  // A note may follow one of the front end's errors.
  Diags.setLastDiagnosticIgnored(false);
  Printer.BeginSourceFile(Clang.getLangOpts(), nullptr);
  for (const Diagnostic &D : List.all()) {
    SourceLocation At =
        D.Place ? locate(J, D.Place, Sources) : SourceLocation();
    std::string Prefix = At.isValid() ? "" : "gpucc";
    if (At.isInvalid() && D.Place)
      Prefix = D.Place.File + ":" + std::to_string(D.Place.Line) + ":" +
               std::to_string(std::max(D.Place.Column, 1U));
    Printer.setPrefix(Prefix);
    if (D.Level != Severity::Note)
      beginMessage();
    report(Diags, levelOf(D.Level, Diags), At, D.Message);
  }
  Printer.EndSourceFile();
  return Diags.hasErrorOccurred();
}

bool printDisagreements(const Job &J, ArrayRef<offload::Disagreement> Found) {
  const DiagnosticOptions &Style =
      J.Invocations.front().Clang->getDiagnosticOpts();
  std::vector<std::string> Switches = Style.Warnings;
  WarningPolicy Policy = WarningPolicy::take(Switches, Style.IgnoreWarnings);
  if (Found.empty() || !Policy.isEnabled(Warning::HostDeviceMismatch))
    return false;

  // The policy has had its say on -Werror.
  Job Plain = {J.Opts, J.To, J.Inputs, J.Output, J.Invocations};
  Plain.Invocations[0].Clang =
      std::make_shared<CompilerInvocation>(*J.Invocations[0].Clang);
  Plain.Invocations[0].Clang->getDiagnosticOpts().Warnings.clear();
  DiagnosticList List;
  for (const offload::Disagreement &Each : Found)
    for (const offload::Remark &R : Each) {
      SourcePlace At = {R.At.File, R.At.Line, R.At.Column};
      if (&R != &Each.front())
        List.report(Severity::Note, At, R.Message);
      else
        List.report(
            Policy.isError(Warning::HostDeviceMismatch) ? Severity::Error
                                                        : Severity::Warning,
            At, R.Message + Policy.suffix(Warning::HostDeviceMismatch, Style));
    }
  return printDiagnostics(Plain, List);
}

} // namespace gpucc
