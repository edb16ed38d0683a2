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

/// The layers that this process has used lately. Threads that want the same one
/// wait for the first.
class Recent {
public:
  SharedLayer obtain(const std::string &Key,
                     llvm::function_ref<SharedLayer()> Make);

private:
  struct Slot {
    std::mutex Lock;
    SharedLayer Held;
  };
  /// A program that compiles through the library may use any number of flags.
  static constexpr size_t MaxSlots = 8;
  std::mutex Lock;
  std::map<std::string, std::shared_ptr<Slot>> Slots;
};

class Finder {
public:
  Finder(const Job &J, const Invocation &How, Cache Kept)
      : J(J), How(How), Kept(std::move(Kept)), KeyOfFlags(keyOfFlags()) {}

  bool addPrelude(const Input &In);
  void addOpening(const Input &In);

  Preamble Result;

private:
  std::string keyOfFlags() const;
  SharedLayer loadOrBuild(StringRef Key, llvm::function_ref<Layer()> Build);
  bool add(Recent &Used, const std::string &Key,
           llvm::function_ref<Layer()> Build);

  const Job &J;
  const Invocation &How;
  Cache Kept;
  const std::string KeyOfFlags;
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

/// Leaves out what names the source, its outputs and its GPU.
std::string Finder::keyOfFlags() const {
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
  if (J.To->HasProcessors) {
    Clang.getTargetOpts().CPU.clear();
    Clang.getTargetOpts().FeaturesAsWritten.clear();
  }
  std::vector<std::string> Words = Clang.getCC1CommandLine();
  Words.insert(Words.end(),
               {versionText(), std::to_string(Layer::Version), ""});
  return llvm::join(Words, StringRef("\0", 1));
}

SharedLayer Recent::obtain(const std::string &Key,
                           llvm::function_ref<SharedLayer()> Make) {
  std::unique_lock Choosing(Lock);
  if (!Slots.count(Key) && Slots.size() == MaxSlots)
    Slots.clear();
  std::shared_ptr<Slot> Mine =
      Slots.try_emplace(Key, std::make_shared<Slot>()).first->second;
  Choosing.unlock();

  std::lock_guard Making(Mine->Lock);
  if (!Mine->Held || !Mine->Held->isCurrent())
    Mine->Held = Make();
  return Mine->Held;
}

SharedLayer Finder::loadOrBuild(StringRef Key,
                                llvm::function_ref<Layer()> Build) {
  if (std::optional<Cache::Entry> Stored = Kept.load(Key))
    if (Layer Old = Layer::unpack(std::move(*Stored)); Old.isCurrent())
      return std::make_shared<Layer>(std::move(Old));
  return std::make_shared<Layer>(
      Layer::unpack(Kept.store(Key, Build().pack())));
}

/// If a header is also an output, parsing it gives the error at its line.
static bool isUsable(const Layer &New) {
  return !New.AST.empty() && llvm::none_of(New.Lookups, [](const auto &Lookup) {
    const auto &[Path, Finding] = Lookup;
    return Finding > Layer::Other && llvm::errorToBool(protectInput(Path));
  });
}

/// A key belongs to the first GPU that asks for it. One that its layer does not
/// serve adds the reason to the key, and so meets the GPUs that are like it.
bool Finder::add(Recent &Used, const std::string &Key,
                 llvm::function_ref<Layer()> Build) {
  SharedLayer New = Used.obtain(Key, [&] { return loadOrBuild(Key, Build); });
  Differences Ours(*New, How);
  if (!Ours.Noticed.empty())
    return add(Used, Key + '\0' + Ours.Noticed, Build);
  if (!isUsable(*New))
    return false;
  for (const auto &[Path, IsSystem] : New->Dependencies)
    if (!IsSystem)
      noteInput(Path);
  Result.Layers.push_back(New);
  Result.Macros = std::move(Ours.Macros);
  return true;
}

bool Finder::addPrelude(const Input &In) {
  static auto &Used = *new Recent;
  return add(Used, KeyOfFlags, [&] {
    Invocation Own = {std::make_shared<CompilerInvocation>(*How.Clang)};
    // The C++ library alone cannot depend on the program. In another header, a
    // later overload might be the better one, and a host's function might be
    // what instantiates a kernel.
    if (J.usesOwnHeaders(In) &&
        Own.Clang->getPreprocessorOpts().Includes.size() == 1) {
      LangOptions &Language = Own.Clang->getLangOpts();
      Language.PCHInstantiateTemplates = true;
      Own.Clang->getFrontendOpts().SkipFunctionBodies = Language.CUDAIsDevice;
    }
    return buildLayer(J, Own, Result, "/<gpucc>/prelude.hip", "");
  });
}

void Finder::addOpening(const Input &In) {
  static auto &Used = *new Recent;
  StringRef Text = In.Contents->getBuffer();
  Text = Text.take_front(sizeOfOpening(Text, How.Clang->getLangOpts()));
  SmallString<128> Folder;
  if (Text.empty() || llvm::sys::fs::current_path(Folder))
    return;
  StringRef Path = How.Clang->getFrontendOpts().Inputs[0].getFile();
  std::string Key = llvm::join_items(
      '\0', KeyOfFlags, llvm::utohexstr(Result.Layers[0]->Storage.Checksum),
      Folder.str(), Path, Text);
  if (add(Used, Key, [&] { return buildLayer(J, How, Result, Path, Text); }))
    Result.OpeningBytes = Text.size();
}

llvm::Expected<Preamble> Preamble::find(const Job &J, const Input &In,
                                        const Invocation &How) {
  if (In.Language != "hip" || !allowsLayers(*How.Clang))
    return Preamble();
  llvm::Expected<Cache> Kept = Cache::open();
  if (!Kept)
    return Kept.takeError();
  Finder Find(J, How, std::move(*Kept));
  // --abi=clang has to see each declaration to warn of it.
  if (Find.addPrelude(In) && In.Path != "-" && J.Opts.ABI != ABIMode::Clang)
    Find.addOpening(In);
  return std::move(Find.Result);
}

} // namespace gpucc
