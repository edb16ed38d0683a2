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
#include "llvm/Support/Path.h"

using namespace clang;

namespace gpucc {
namespace {

/// Keeps the dependency file, which Clang would write before the compile is
/// known to succeed, and for one pass only.
class DependencyFile final : public DependencyFileGenerator {
public:
  DependencyFile(const DependencyOutputOptions &Options, const Input &In,
                 const Preamble &Start)
      : DependencyFileGenerator(Options), HasLayers(!Start.Layers.empty()) {
    if (HasLayers && In.Path != "-")
      addDependency(llvm::sys::path::remove_leading_dotslash(In.Path));
    Start.addDependencies(*this);
  }
  void attachToASTReader(ASTReader &Reader) override {
    if (!HasLayers)
      DependencyFileGenerator::attachToASTReader(Reader);
  }
  void finishedMainFile(DiagnosticsEngine &) override {}

private:
  const bool HasLayers;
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
                   Mode As, Preamble Layers)
    : Start(std::move(Layers)) {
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
    Dependencies =
        std::make_shared<DependencyFile>(getDependencyOutputOpts(), In, Start);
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

bool Compiler::run(FrontendAction &Action,
                   IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk) {
  setCrashActivity("running Clang's front end");
  noteBottomOfStack();
  if (getDiagnostics().hasErrorOccurred())
    return false;
  if (!Start.Layers.empty())
    return Start.resume(
        *this, Action, Disk ? std::move(Disk) : llvm::vfs::getRealFileSystem());
  if (Disk)
    createFileManager(Disk);
  return ExecuteAction(Action);
}

std::vector<std::string> Compiler::dependencies() const {
  return Dependencies ? Dependencies->getDependencies().vec()
                      : std::vector<std::string>();
}

bool withCompiler(const Job &J, const Input &In, const gpucc::Invocation &How,
                  Compiler::Mode As,
                  llvm::function_ref<bool(Compiler &)> Compile) {
  std::optional<Preamble> Start =
      How.endsInFrontEnd() ? Preamble() : reported(Preamble::find(J, In, How));
  if (!Start)
    return false;
  bool Retry = false;
  auto Run = [&] {
    Compiler Clang(J, In, How, As, *Start);
    bool Succeeded = Compile(Clang);
    Retry =
        !Succeeded && (!Start->Layers.empty() || Clang.missesVendorHeader());
    return Succeeded;
  };
  Transcript First;
  bool Succeeded = First.record(Run);
  if (!Retry) {
    First.replay();
    return Succeeded;
  }
  Start = Preamble();
  As.VendorHeader = true;
  return Run();
}

} // namespace gpucc
