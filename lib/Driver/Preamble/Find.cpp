// A layer's key has the flags and the text that it was built from. What it has
// read is checked by the layer itself.

#include "Preamble.h"
#include "gpucc/Support/Files.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include <mutex>

using namespace clang;

namespace gpucc {
namespace {

using SharedLayer = std::shared_ptr<const Layer>;

class Finder {
public:
  Finder(const Job &J, const Invocation &How, Cache Kept)
      : J(J), How(How), Kept(std::move(Kept)) {}

  bool addPrelude(bool IsShared);
  void addOpening(const Input &In);

  Preamble Result;

private:
  std::string keyOfFlags(bool WithProcessor) const;
  SharedLayer obtain(StringRef Key, StringRef Path, StringRef Text) const;
  SharedLayer obtainPrelude(const std::string &Key) const;
  bool add(const SharedLayer &New);

  const Job &J;
  const Invocation &How;
  Cache Kept;
};

} // namespace

/// Some flags watch the headers go by, and some bring state of their own.
static bool allowsLayers(const CompilerInvocation &Clang) {
  const PreprocessorOptions &Preprocessor = Clang.getPreprocessorOpts();
  const FrontendOptions &FrontEnd = Clang.getFrontendOpts();
  const CodeGenOptions &Code = Clang.getCodeGenOpts();
  const DependencyOutputOptions &Listing = Clang.getDependencyOutputOpts();
  const HeaderSearchOptions &Search = Clang.getHeaderSearchOpts();
  bool HasModules =
      Search.ImplicitModuleMaps || !Search.PrebuiltModuleFiles.empty() ||
      !Search.PrebuiltModulePaths.empty() || !FrontEnd.ModuleFiles.empty() ||
      !FrontEnd.ModuleMapFiles.empty();
  // Each of hipRTC's compiles has a folder of its own, so no key comes again.
  bool IsUnique = llvm::is_contained(
      llvm::make_first_range(Preprocessor.Macros), "__HIPCC_RTC__");
  return !IsUnique && !Preprocessor.Includes.empty() &&
         Preprocessor.ImplicitPCHInclude.empty() && FrontEnd.Plugins.empty() &&
         Search.VFSOverlayFiles.empty() && !HasModules &&
         !Clang.getLangOpts().OpenMP && !Code.CoverageMapping &&
         !Code.MacroDebugInfo && !Listing.ShowHeaderIncludes &&
         Listing.HeaderIncludeOutputFile.empty() &&
         Listing.ShowIncludesDest == ShowIncludesDestination::None &&
         Listing.DOTOutputFile.empty() &&
         !Clang.getDiagnosticOpts().VerifyDiagnostics;
}

/// The directives that turn the macros of \p Prelude into \p Wanted, or nothing
/// if it has looked at one that differs.
static std::optional<std::string> retarget(const Layer &Prelude,
                                           StringRef Wanted) {
  std::string Changes;
  for (bool IsUndef : {true, false}) {
    StringRef These = Prelude.TargetMacros, Others = Wanted;
    if (!IsUndef)
      std::swap(These, Others);
    for (StringRef Line : llvm::split(These, '\n')) {
      if (llvm::is_contained(llvm::split(Others, '\n'), Line))
        continue;
      StringRef Name = Line.split(' ').second.split(' ').first;
      if (Prelude.mentions(Name))
        return std::nullopt;
      Changes += (IsUndef ? "#undef " + Name.str() : Line.str()) + "\n";
    }
  }
  return Changes;
}

/// Leaves out what names the source and its outputs.
std::string Finder::keyOfFlags(bool WithProcessor) const {
  CompilerInvocation Clang = *How.Clang;
  Clang.getFrontendOpts().Inputs.clear();
  Clang.getFrontendOpts().OutputFile.clear();
  Clang.getDependencyOutputOpts() = {};
  Clang.getHeaderSearchOpts().Verbose = false;
  Clang.getDiagnosticOpts().MessageLength = 0;
  Clang.getDiagnosticOpts().ShowColors = false;
  Clang.getLangOpts().CUID.clear();
  CodeGenOptions &Code = Clang.getCodeGenOpts();
  for (std::string *Name :
       {&Code.MainFileName, &Code.DebugCompilationDir,
        &Code.CoverageCompilationDir, &Code.CoverageDataFile,
        &Code.CoverageNotesFile, &Code.SplitDwarfFile, &Code.SplitDwarfOutput})
    Name->clear();
  if (!WithProcessor) {
    Clang.getTargetOpts().CPU.clear();
    Clang.getTargetOpts().FeaturesAsWritten.clear();
  }
  std::vector<std::string> Words = Clang.getCC1CommandLine();
  Words.insert(Words.end(),
               {versionText(), std::to_string(Layer::Version), ""});
  return llvm::join(Words, StringRef("\0", 1));
}

SharedLayer Finder::obtain(StringRef Key, StringRef Path,
                           StringRef Text) const {
  if (std::optional<Cache::Entry> Stored = Kept.load(Key))
    if (Layer Old = Layer::unpack(std::move(*Stored)); Old.isCurrent())
      return std::make_shared<Layer>(std::move(Old));
  Layer New = buildLayer(J, How, Result, Path, Text);
  if (Result.Layers.empty())
    New.TargetMacros = How.targetMacros();
  return std::make_shared<Layer>(Layer::unpack(Kept.store(Key, New.pack())));
}

/// Threads that want the same prelude wait for the first.
SharedLayer Finder::obtainPrelude(const std::string &Key) const {
  struct Slot {
    std::mutex Lock;
    SharedLayer Held;
  };
  // A program that compiles through the library may use any number of flags.
  constexpr size_t MaxSlots = 8;
  static std::mutex Lock;
  static auto &Slots = *new std::map<std::string, std::shared_ptr<Slot>>;

  std::unique_lock Choosing(Lock);
  if (!Slots.count(Key) && Slots.size() == MaxSlots)
    Slots.clear();
  std::shared_ptr<Slot> Mine =
      Slots.try_emplace(Key, std::make_shared<Slot>()).first->second;
  Choosing.unlock();

  std::lock_guard Building(Mine->Lock);
  if (!Mine->Held || !Mine->Held->isCurrent())
    Mine->Held = obtain(Key, "/<gpucc>/prelude.hip", "");
  return Mine->Held;
}

/// If a header is also an output, parsing it gives the error at its line.
bool Finder::add(const SharedLayer &New) {
  if (New->AST.empty())
    return false;
  for (const auto &[Path, Finding] : New->Lookups)
    if (Finding > Layer::Other && llvm::errorToBool(protectInput(Path)))
      return false;
  for (const auto &[Path, IsSystem] : New->Dependencies)
    if (!IsSystem)
      noteInput(Path);
  Result.Layers.push_back(New);
  return true;
}

bool Finder::addPrelude(bool IsShared) {
  if (IsShared) {
    SharedLayer Any = obtainPrelude(keyOfFlags(/*WithProcessor=*/false));
    if (auto Changes = retarget(*Any, How.targetMacros())) {
      Result.Macros = std::move(*Changes);
      return add(Any);
    }
  }
  return add(obtainPrelude(keyOfFlags(/*WithProcessor=*/true)));
}

void Finder::addOpening(const Input &In) {
  StringRef Text = In.Contents->getBuffer();
  Text = Text.take_front(sizeOfOpening(Text, How.Clang->getLangOpts()));
  SmallString<128> Folder;
  if (Text.empty() || llvm::sys::fs::current_path(Folder))
    return;
  StringRef Path = How.Clang->getFrontendOpts().Inputs[0].getFile();
  std::string Key =
      llvm::join_items('\0', keyOfFlags(/*WithProcessor=*/true),
                       llvm::utohexstr(Result.Layers[0]->Storage.Checksum),
                       Folder.str(), Path, Text);
  if (add(obtain(Key, Path, Text))) {
    Result.OpeningBytes = Text.size();
    Result.Macros.clear();
  }
}

llvm::Expected<Preamble> Preamble::find(const Job &J, const Input &In,
                                        const Invocation &How) {
  if (In.Language != "hip" || !allowsLayers(*How.Clang))
    return Preamble();
  llvm::Expected<Cache> Kept = Cache::open();
  if (!Kept)
    return Kept.takeError();
  Finder Find(J, How, std::move(*Kept));
  // Another header than ours could ask for a processor's features.
  bool IsShared = J.To->HasProcessors && J.usesOwnHeaders(In) &&
                  How.Clang->getPreprocessorOpts().Includes.size() == 1;
  // --abi=clang has to see each declaration to warn of it.
  if (Find.addPrelude(IsShared) && In.Path != "-" &&
      J.Opts.ABI != ABIMode::Clang)
    Find.addOpening(In);
  return std::move(Find.Result);
}

} // namespace gpucc
