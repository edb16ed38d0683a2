// Prints the diagnostics of the later steps as Clang prints its own: with the
// source line and a caret, and under its colour, format, -w and -Werror flags.

#include "Printer.h"
#include "Job.h"
#include "gpucc/CodeGen/Warnings.h"
#include "gpucc/Support/Text.h"
#include "gpucc/Support/Transcript.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/SARIFDiagnostic.h"
#include "clang/Frontend/SARIFDiagnosticPrinter.h"
#include "clang/Frontend/TextDiagnostic.h"

using namespace clang;

namespace gpucc {
namespace {

/// Is told of a diagnostic as the text is, with the notes on its macros.
class Recorder final : public DiagnosticRenderer {
public:
  Recorder(const LangOptions &Language, DiagnosticOptions &Style,
           const SourcePlace &Unseen)
      : DiagnosticRenderer(Language, &Style), Unseen(Unseen) {}

private:
  void emitDiagnosticMessage(FullSourceLoc, PresumedLoc At,
                             DiagnosticsEngine::Level Level, StringRef Message,
                             ArrayRef<CharSourceRange>,
                             DiagOrStoredDiag) override {
    recordDiagnostic({Level == DiagnosticsEngine::Note      ? Severity::Note
                      : Level == DiagnosticsEngine::Remark  ? Severity::Remark
                      : Level == DiagnosticsEngine::Warning ? Severity::Warning
                                                            : Severity::Error,
                      At.isValid() ? SourcePlace{At.getFilename(), At.getLine(),
                                                 At.getColumn()}
                                   : Unseen,
                      Message.str()});
  }
  void emitDiagnosticLoc(FullSourceLoc, PresumedLoc, DiagnosticsEngine::Level,
                         ArrayRef<CharSourceRange>) override {}
  void emitCodeContext(FullSourceLoc, DiagnosticsEngine::Level,
                       SmallVectorImpl<CharSourceRange> &,
                       ArrayRef<FixItHint>) override {}
  void emitIncludeLocation(FullSourceLoc, PresumedLoc) override {}
  void emitImportLocation(FullSourceLoc, PresumedLoc, StringRef) override {}
  void emitBuildingModuleLocation(FullSourceLoc, PresumedLoc,
                                  StringRef) override {}

  const SourcePlace &Unseen;
};

} // namespace

Printer::Printer(DiagnosticOptions &Style)
    : TextDiagnosticPrinter(messages(), &Style), Style(Style) {}

void Printer::BeginSourceFile(const LangOptions &Options,
                              const Preprocessor *PP) {
  Language = &Options;
  TextDiagnosticPrinter::BeginSourceFile(Options, PP);
}

/// A message ends with the flag that controls it, as in the text.
static std::string messageOf(DiagnosticsEngine::Level Level,
                             const clang::Diagnostic &D, bool NamesFlag) {
  SmallString<128> Message;
  D.FormatDiagnostic(Message);
  StringRef Flag = DiagnosticIDs::getWarningOptionForDiag(D.getID());
  if (!NamesFlag || Flag.empty())
    return Message.str().str();
  bool IsPromoted = Level == DiagnosticsEngine::Error &&
                    !DiagnosticIDs::isDefaultMappingAsError(D.getID());
  return (Message + (IsPromoted ? " [-Werror," : " [") +
          (Level == DiagnosticsEngine::Remark ? "-R" : "-W") + Flag + "]")
      .str();
}

void Printer::HandleDiagnostic(DiagnosticsEngine::Level Level,
                               const clang::Diagnostic &D) {
  if (Level != DiagnosticsEngine::Note)
    beginMessage();
  TextDiagnosticPrinter::HandleDiagnostic(Level, D);

  // Clang's driver has neither a language nor sources.
  LangOptions None;
  FullSourceLoc At;
  if (D.getLocation().isValid())
    At = FullSourceLoc(D.getLocation(), D.getSourceManager());
  Recorder(At.isValid() ? *Language : None, Style, Unseen)
      .emitDiagnostic(At, Level, messageOf(Level, D, Style.ShowOptionNames),
                      D.getRanges(), {});
}

static bool PlainErrorsHaveColor = false;

void colorPlainErrors(bool Enable) { PlainErrorsHaveColor = Enable; }

bool succeeded(llvm::Error E) {
  bool Succeeded = !E;
  llvm::handleAllErrors(std::move(E), [](const llvm::ErrorInfoBase &Info) {
    beginMessage();
    messages() << "gpucc: ";
    TextDiagnostic::printDiagnosticLevel(messages(), DiagnosticsEngine::Error,
                                         PlainErrorsHaveColor);
    messages() << Info.message() << '\n';
    recordDiagnostic({Severity::Error, {}, Info.message()});
  });
  return Succeeded;
}

static std::unique_ptr<llvm::MemoryBuffer> textOf(const Job &J,
                                                  const SourcePlace &Place) {
  for (const Input &In : J.Inputs)
    if (In.Kind == InputKind::Source &&
        (In.displayName() == Place.File || In.Path == Place.File))
      return llvm::MemoryBuffer::getMemBuffer(In.Contents->getBuffer(),
                                              In.displayName());
  if (!llvm::sys::fs::is_regular_file(Place.File))
    return nullptr;
  return llvm::expectedToOptional(readText(Place.File)).value_or(nullptr);
}

static SourceLocation locate(const Job &J, const SourcePlace &Place,
                             SourceManager &Sources) {
  std::unique_ptr<llvm::MemoryBuffer> Text = textOf(J, Place);
  // A #line directive or a moved file can leave a place with no text behind it.
  unsigned Column = std::max(Place.Column, 1U);
  if (!Text || Text->getBuffer().count('\n') + 1 < Place.Line)
    return {};
  // SARIF and -fdiagnostics-absolute-paths need a file, not just its text.
  FileEntryRef File = Sources.getFileManager().getVirtualFileRef(
      Text->getBufferIdentifier(), Text->getBufferSize(), 0);
  if (!Sources.isFileOverridden(File))
    Sources.overrideFileContents(File, std::move(Text));
  return Sources.translateLineCol(
      Sources.getOrCreateFileID(File, SrcMgr::C_User), Place.Line, Column);
}

/// For a place that has no text.
static std::string spell(const SourcePlace &Place,
                         const DiagnosticOptions &Style) {
  bool IsMSVC = Style.getFormat() == DiagnosticOptions::MSVC;
  bool IsVi = Style.getFormat() == DiagnosticOptions::Vi;
  std::string Text = Place.File +
                     (IsMSVC ? "("
                      : IsVi ? " +"
                             : ":") +
                     std::to_string(Place.Line);
  if (Style.ShowColumn)
    Text += (IsMSVC ? "," : ":") + std::to_string(std::max(Place.Column, 1U));
  return IsMSVC ? Text + ")" : Text;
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

static bool printAs(const Job &J, const DiagnosticList &List,
                    const DiagnosticOptions &Wanted) {
  const CompilerInvocation &Clang = *J.Invocations.front().Clang;
  IntrusiveRefCntPtr<DiagnosticOptions> Style = new DiagnosticOptions(Wanted);
  Printer Text(*Style);
  DiagnosticsEngine Diags(new DiagnosticIDs, Style, &Text,
                          /*ShouldOwnClient=*/false);
  ProcessWarningOptions(Diags, *Style, /*ReportDiags=*/false);
  Diags.setErrorLimit(Style->ErrorLimit);
  FileManager Files({});
  SourceManager Sources(Diags, Files);

  // A note may follow one of the front end's errors.
  Diags.setLastDiagnosticIgnored(false);
  Text.BeginSourceFile(Clang.getLangOpts(), nullptr);
  // Clang's SARIF drops what has no place, so that stays text.
  std::optional<SARIFDiagnosticPrinter> SARIF;
  if (Style->getFormat() == DiagnosticOptions::SARIF) {
    SARIF.emplace(messages(), Style.get());
    SARIF->setSarifWriter(std::make_unique<SarifDocumentWriter>(Sources));
    SARIF->BeginSourceFile(Clang.getLangOpts(), nullptr);
  }
  for (const Diagnostic &D : List.all()) {
    SourceLocation At =
        D.Place ? locate(J, D.Place, Sources) : SourceLocation();
    std::string Prefix = At.isValid() ? "" : "gpucc";
    if (At.isInvalid() && D.Place)
      Prefix = spell(D.Place, *Style);
    Text.setPrefix(Prefix);
    Text.Unseen = D.Place;
    bool IsSARIF = SARIF && At.isValid();
    Diags.setClient(IsSARIF ? static_cast<DiagnosticConsumer *>(&*SARIF)
                            : &Text,
                    /*ShouldOwnClient=*/false);
    if (IsSARIF && D.Level != Severity::Note)
      beginMessage();
    report(Diags, levelOf(D.Level, Diags), At, D.Message);
  }
  Text.EndSourceFile();
  if (SARIF)
    SARIF->EndSourceFile();
  return Diags.hasErrorOccurred();
}

bool Job::print(const DiagnosticList &List) const {
  return !List.all().empty() &&
         printAs(*this, List, Invocations.front().Clang->getDiagnosticOpts());
}

bool Job::print(ArrayRef<offload::Disagreement> Found) const {
  const DiagnosticOptions &Style =
      Invocations.front().Clang->getDiagnosticOpts();
  DiagnosticOptions Plain = Style;
  WarningPolicy Policy =
      WarningPolicy::take(Plain.Warnings, Style.IgnoreWarnings);
  if (Found.empty() || !Policy.isEnabled(Warning::HostDeviceMismatch))
    return false;

  // The policy has had its say on -Werror.
  Plain.Warnings.clear();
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
  return printAs(*this, List, Plain);
}

} // namespace gpucc
