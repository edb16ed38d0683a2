// Runs Clang's front end on a source that is already in memory.

#include "Job.h"
#include "gpucc/CodeGen/GenerateAction.h"
#include "gpucc/Support/CrashHandler.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gpucc {
namespace {

/// Keeps the dependency file, which Clang would write before the compile is
/// known to succeed.
class Dependencies final : public DependencyFileGenerator {
public:
  using DependencyFileGenerator::DependencyFileGenerator;
  void finishedMainFile(DiagnosticsEngine &) override {
    llvm::raw_string_ostream OS(Text);
    outputDependencyFile(OS);
  }

  std::string Text;
};

class PreprocessToString final : public PreprocessorFrontendAction {
public:
  std::string Text;

private:
  void ExecuteAction() override {
    llvm::raw_string_ostream OS(Text);
    PreprocessorOutputOptions Style;
    Style.ShowCPP = true;
    DoPrintPreprocessedInput(getCompilerInstance().getPreprocessor(), &OS,
                             Style);
  }
};

/// A compiler for one run over one source.
class Compiler : public CompilerInstance {
public:
  /// A quiet one repeats what another has reported on, and writes no file.
  Compiler(const Input &In, const gpucc::Invocation &How, bool Quiet);
  bool run(FrontendAction &Action) {
    setCrashActivity("running Clang's front end");
    return !getDiagnostics().hasErrorOccurred() && ExecuteAction(Action);
  }

  WarningPolicy Warnings;
};

} // namespace

/// Clang's table of built-ins lacks these families. Its full header has them,
/// and takes too long to parse for every source.
static bool namesVendorBuiltin(StringRef Text) {
  for (StringRef Prefix : {"intel_sub_group_", "amd_"})
    for (size_t At = 0; (At = Text.find(Prefix, At + 1)) != StringRef::npos;)
      if (!isAsciiIdentifierContinue(Text[At - 1]))
        return true;
  return false;
}

Compiler::Compiler(const Input &In, const gpucc::Invocation &How, bool Quiet) {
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
      Base != Includes.end() && namesVendorBuiltin(In.Contents->getBuffer()))
    Includes.insert(Base + 1, "opencl-c.h");

  DiagnosticOptions &Style = getDiagnosticOpts();
  Warnings = WarningPolicy::take(Style.Warnings, Style.IgnoreWarnings);
  if (Quiet) {
    Style.ShowCarets = false;
    Style.VerifyDiagnostics = false;
    Style.DiagnosticLogFile.clear();
    Style.DiagnosticSerializationFile.clear();
    getHeaderSearchOpts().Verbose = false;
    getDependencyOutputOpts() = DependencyOutputOptions();
  }
  createDiagnostics(Quiet ? new IgnoringDiagConsumer : nullptr);
  LoadRequestedPlugins();
}

static std::unique_ptr<FrontendAction> stockAction(frontend::ActionKind Kind) {
  switch (Kind) {
  case frontend::PrintPreprocessedInput:
    return std::make_unique<PrintPreprocessedAction>();
  case frontend::RunPreprocessorOnly:
    return std::make_unique<PreprocessOnlyAction>();
  case frontend::ParseSyntaxOnly:
    return std::make_unique<SyntaxOnlyAction>();
  case frontend::ASTDump:
    return std::make_unique<ASTDumpAction>();
  case frontend::ASTPrint:
    return std::make_unique<ASTPrintAction>();
  default:
    return nullptr;
  }
}

/// Only a SPIR-V target has an environment.
static void applyTarget(Compiler &Clang, const Job &J) {
  if (J.To.isAMDGPU())
    return;
  const spirv::TargetEnvironment &Target = J.Opts.Environment;
  hideMissingFeatures(Clang, Target);
  // Vulkan's limits depend on where the arguments go, and are checked later.
  if (Target.isVulkan())
    Clang.Warnings.MaxArgumentBytes = UINT64_MAX;
  else if (Target.profile())
    Clang.Warnings.MaxArgumentBytes = Target.profile()->MaxArgumentBytes;
  else if (Target.base().IsEmbedded)
    Clang.Warnings.MaxArgumentBytes = 256;
  if (Target.profile())
    Clang.getDependencyOutputOpts().ExtraDeps.emplace_back(J.Opts.ProfilePath,
                                                           EDK_DepFileEntry);
}

bool runFrontEndOnly(const Job &J) {
  Compiler Clang(J.Inputs.front(), J.Invocations.front(), /*Quiet=*/false);
  applyTarget(Clang, J);
  if (auto Action = stockAction(Clang.getFrontendOpts().ProgramAction))
    return Clang.run(*Action);
  return succeeded(llvm::createStringError(
      "these flags ask for an action of Clang that gpucc lacks"));
}

static void savePreprocessed(Attempt &A, const Input &In,
                             const Invocation &How) {
  PreprocessToString Action;
  Compiler Clang(In, How, /*Quiet=*/true);
  applyTarget(Clang, A.J);
  if (Clang.run(Action))
    A.save(In.isHIP() ? "preprocessed.hipi" : "preprocessed.cli", Action.Text,
           &In);
}

Unit compileSource(Attempt &A, const Input &In, const Invocation &How) {
  if (A.J.Opts.TemporariesFolder && !A.TrackLines)
    savePreprocessed(A, In, How);

  Compiler Clang(In, How, /*Quiet=*/A.TrackLines);
  if (!A.ShowAllFeatures)
    applyTarget(Clang, A.J);
  if (A.TrackLines) {
    CodeGenOptions &Code = Clang.getCodeGenOpts();
    Code.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
    Code.DebugColumnInfo = true;
    Code.DebugPrefixMap.clear();
    Code.DebugCompilationDir.clear();
  }
  auto Depends =
      std::make_shared<Dependencies>(Clang.getDependencyOutputOpts());
  std::string DependencyFile =
      std::exchange(Clang.getDependencyOutputOpts().OutputFile, {});
  if (!DependencyFile.empty())
    Clang.addDependencyCollector(Depends);

  A.Context.setDiscardValueNames(Clang.getCodeGenOpts().DiscardValueNames);
  GenerateAction Action(A.Context, A.J.Opts.ABI, Clang.Warnings);
  if (!Clang.run(Action) || !Action.Module) {
    A.FrontEndFailed = true;
    return {};
  }
  if (!DependencyFile.empty())
    A.SideFiles.push_back({DependencyFile, Depends->Text});
  return {std::move(Action.Module), std::move(Action.Interface)};
}

} // namespace gpucc
