#include "Compiler.h"
#include "FeatureMacros.h"
#include "Printer.h"
#include "SourceWatch.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Transcript.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/SARIFDiagnosticPrinter.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gpucc {
namespace {

/// Keeps the dependency file, which Clang would write before the compile is
/// known to succeed, and for one pass only.
class DependencyFile final : public DependencyFileGenerator {
public:
  using DependencyFileGenerator::DependencyFileGenerator;
  void finishedMainFile(DiagnosticsEngine &) override {}
};

class SourcePrinter final : public Printer {
public:
  explicit SourcePrinter(CompilerInstance &Clang)
      : Printer(Clang.getDiagnosticOpts()), Clang(Clang) {}

  /// Clang's count of the errors follows, and names a device by its processor.
  void EndSourceFile() override {
    Printer::EndSourceFile();
    beginMessage();
    if (std::string &Processor = Clang.getTargetOpts().CPU; Processor.empty())
      Processor = Clang.getTargetOpts().Triple;
  }

private:
  CompilerInstance &Clang;
};

} // namespace

/// Clang's table of built-ins lacks these families. Its full header has them,
/// and takes too long to parse for every source.
static constexpr llvm::StringLiteral VendorPrefixes[] = {"intel_sub_group_",
                                                         "amd_"};

static bool namesVendorBuiltin(StringRef Text) {
  for (StringRef Prefix : VendorPrefixes)
    for (size_t At = 0; (At = Text.find(Prefix, At + 1)) != StringRef::npos;)
      if (!isAsciiIdentifierContinue(Text[At - 1]))
        return true;
  return false;
}

bool Compiler::missesVendorHeader() const {
  return LacksVendorHeader && hasPreprocessor() &&
         llvm::any_of(getPreprocessor().getIdentifierTable(), [](auto &Name) {
           return llvm::any_of(VendorPrefixes, [&](StringRef Prefix) {
             return Name.getKey().starts_with(Prefix);
           });
         });
}

Compiler::Compiler(const Job &J, const Input &In, const gpucc::Invocation &How,
                   Mode As) {
  setInvocation(std::make_shared<CompilerInvocation>(*How.Clang));
  // A pipe cannot be read twice.
  FrontendInputFile &Main = getFrontendOpts().Inputs[0];
  if (In.Path == "-") {
    Main = FrontendInputFile(
        llvm::MemoryBufferRef(In.Contents->getBuffer(), "<stdin>"),
        Main.getKind());
    getHeaderSearchOpts().AddPath(".", frontend::Quoted, /*IsFramework=*/false,
                                  /*IgnoreSysRoot=*/true);
  } else {
    getPreprocessorOpts().addRemappedFile(Main.getFile(), In.Contents.get());
    getPreprocessorOpts().RetainRemappedFileBuffers = true;
  }
  getFrontendOpts().DisableFree = false;
  std::vector<std::string> &Includes = getPreprocessorOpts().Includes;
  if (auto Base = llvm::find(Includes, "opencl-c-base.h");
      Base != Includes.end()) {
    LacksVendorHeader =
        !As.VendorHeader && !namesVendorBuiltin(In.Contents->getBuffer());
    if (!LacksVendorHeader)
      Includes.insert(Base + 1, "opencl-c.h");
  }

  DiagnosticOptions &Style = getDiagnosticOpts();
  Warnings = WarningPolicy::take(Style.Warnings, Style.IgnoreWarnings);
  if (!As.FullHeaders) {
    Style.Warnings.emplace_back("fatal-errors");
    getLangOpts().SpellChecking = false;
  } else if (J.usesOwnHeaders(In)) {
    getPreprocessorOpts().addMacroDef("__GPUCC_FULL_HEADERS__");
  }
  if (As.Quiet) {
    Style.setFormat(DiagnosticOptions::Clang);
    Style.ShowCarets = false;
    Style.VerifyDiagnostics = false;
    Style.DiagnosticLogFile.clear();
    Style.DiagnosticSerializationFile.clear();
    getHeaderSearchOpts().Verbose = false;
    getDependencyOutputOpts() = DependencyOutputOptions();
  }
  if (!getDependencyOutputOpts().OutputFile.empty()) {
    Dependencies = std::make_shared<DependencyFile>(getDependencyOutputOpts());
    addDependencyCollector(Dependencies);
    getDependencyOutputOpts().OutputFile.clear();
  }

  watchSources(*this);
  setVerboseOutputStream(messages());
  if (As.Quiet)
    createDiagnostics(new IgnoringDiagConsumer);
  else if (Style.getFormat() == DiagnosticOptions::SARIF)
    createDiagnostics(new SARIFDiagnosticPrinter(messages(), &Style));
  else
    createDiagnostics(new SourcePrinter(*this));
  LoadRequestedPlugins();
  if (getLangOpts().OpenCL)
    showToSource(*this,
                 J.To->features(getLangOpts().getOpenCLCompatibleVersion(),
                                As.ShowAllFeatures));
  if (auto Limit = J.To->maxArgumentBytes(); Limit && !As.ShowAllFeatures)
    Warnings.MaxArgumentBytes = Limit;
}

bool Compiler::run(FrontendAction &Action) {
  setCrashActivity("running Clang's front end");
  noteBottomOfStack();
  return !getDiagnostics().hasErrorOccurred() && ExecuteAction(Action);
}

std::vector<std::string> Compiler::dependencies() const {
  return Dependencies ? Dependencies->getDependencies().vec()
                      : std::vector<std::string>();
}

bool withLeanHeaders(const Job &J, const Input &In,
                     const gpucc::Invocation &How, Compiler::Mode As,
                     llvm::function_ref<bool(Compiler &)> Compile) {
  bool Retry = false;
  auto Run = [&] {
    Compiler Clang(J, In, How, As);
    bool Succeeded = Compile(Clang);
    Retry = !Succeeded && (!As.FullHeaders || Clang.missesVendorHeader());
    return Succeeded;
  };
  // The output of -E has to compile whatever it holds.
  As.FullHeaders = !J.usesOwnHeaders(In) || How.endsInFrontEnd();
  Transcript Lean;
  bool Succeeded = Lean.record(Run);
  if (!Retry) {
    Lean.replay();
    return Succeeded;
  }
  As.FullHeaders = As.VendorHeader = true;
  return Run();
}

} // namespace gpucc
