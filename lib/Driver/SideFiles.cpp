// The files that a job writes beside its output.
//
// gpucc writes the dependency file and the compilation database itself, once
// the job has succeeded. Clang writes the others as it goes, so they are
// claimed first, and a source that then includes one of them is stopped.

#include "Job.h"
#include "gpucc/Support/Files.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gpucc {
namespace {

struct DependencyWriter final : DependencyFileGenerator {
  using DependencyFileGenerator::addDependency;
  using DependencyFileGenerator::DependencyFileGenerator;
  void print(raw_ostream &OS) { outputDependencyFile(OS); }
};

} // namespace

/// What Clang reads, apart from sources.
static std::vector<std::string> inputsOf(const CompilerInvocation &Clang) {
  const CodeGenOptions &Code = Clang.getCodeGenOpts();
  std::vector<std::string> Paths = {
      Clang.getPreprocessorOpts().ImplicitPCHInclude,
      Code.ProfileInstrumentUsePath, Code.SampleProfileFile,
      Code.ProfileRemappingFile};
  llvm::append_range(Paths, Clang.getFrontendOpts().Plugins);
  llvm::append_range(Paths, Code.PassPlugins);
  llvm::append_range(Paths, Clang.getLangOpts().NoSanitizeFiles);
  llvm::append_range(Paths, Clang.getLangOpts().ProfileListFiles);
  llvm::append_range(Paths, Clang.getHeaderSearchOpts().VFSOverlayFiles);
  return Paths;
}

llvm::Error Job::guardSideFiles(const Input &In, const Invocation &How) const {
  const CompilerInvocation &Clang = *How.Clang;
  for (const std::string &Path : inputsOf(Clang))
    if (llvm::Error E = protectInput(Path))
      return E;

  const DependencyOutputOptions &Depends = Clang.getDependencyOutputOpts();
  const DiagnosticOptions &Style = Clang.getDiagnosticOpts();
  const CodeGenOptions &Code = Clang.getCodeGenOpts();
  // All the sources of one output share the first two.
  StringRef Whole = Output.empty() ? In.displayName() : StringRef(Output);
  StringRef Source = In.displayName();
  const struct {
    StringRef Path;
    StringRef Contents;
    StringRef Of;
    bool IsWritten = true;
  } Outputs[] = {
      {Depends.OutputFile, "dependencies", Whole},
      {Opts.DatabasePath, "compile command", Whole},
      {Depends.HeaderIncludeOutputFile, "list of headers", Source},
      {Depends.DOTOutputFile, "graph of headers", Source},
      {Style.DiagnosticSerializationFile, "diagnostics", Source},
      {Style.DiagnosticLogFile, "log", Source},
      {Clang.getFrontendOpts().StatsFile, "statistics", Source},
      {Code.OptRecordFile, "optimisation record", Source,
       To->UsesClangsBackEnd},
      {Code.StackUsageOutput, "stack usage", Source, To->UsesClangsBackEnd},
      {Code.SplitDwarfOutput, "split DWARF", Source, To->UsesClangsBackEnd},
      {Code.CoverageNotesFile, "coverage notes", Source, To->UsesClangsBackEnd},
      {Code.ThinLinkBitcodeFile, "ThinLTO summary", Source,
       To->UsesClangsBackEnd}};
  for (const auto &Each : Outputs)
    if (Each.IsWritten)
      if (llvm::Error E = claimOutput(Each.Path, "the " + Each.Contents +
                                                     " of '" + Each.Of + "'"))
        return E;
  return llvm::Error::success();
}

std::vector<File> Job::sideFiles(ArrayRef<std::string> Read) const {
  std::vector<File> Files;
  const DependencyOutputOptions &Depends =
      Invocations.front().Clang->getDependencyOutputOpts();
  if (!Depends.OutputFile.empty()) {
    DependencyWriter Writer(Depends);
    for (const std::string &Path : Read)
      Writer.addDependency(Path);
    llvm::raw_string_ostream OS(
        Files.emplace_back(File{Depends.OutputFile}).Contents);
    Writer.print(OS);
  }
  if (!Opts.DatabasePath.empty()) {
    Files.push_back({Opts.DatabasePath});
    for (const Invocation &How : Invocations)
      Files.back().Contents += How.DatabaseEntry;
  }
  return Files;
}

} // namespace gpucc
