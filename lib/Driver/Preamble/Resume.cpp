// Puts Clang in the state that it would have had after parsing the layers.

#include "Preamble.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"

using namespace clang;

namespace gpucc {
namespace {

/// Clang hands a layer's definitions over before the ABI's hook is in place,
/// not in the order of their initialisation, and without its aliases.
class Restorer final : public MultiplexConsumer {
public:
  Restorer(std::vector<std::unique_ptr<ASTConsumer>> Wrapped,
           CompilerInstance &Clang, const Layer &Top)
      : MultiplexConsumer(std::move(Wrapped)), Clang(Clang), Top(Top) {}

  void HandleInterestingDecl(DeclGroupRef Group) override {
    if (IsReady)
      return MultiplexConsumer::HandleInterestingDecl(Group);
    llvm::append_range(Held, Group);
  }
  void InitializeSema(Sema &S) override;

private:
  CompilerInstance &Clang;
  const Layer &Top;
  std::vector<Decl *> Held;
  bool IsReady = false;
};

class Resumed final : public WrapperFrontendAction {
public:
  Resumed(FrontendAction &Action, const Preamble &From)
      : WrapperFrontendAction(std::unique_ptr<FrontendAction>(&Action)),
        From(From) {}
  Resumed(const Resumed &) = delete;
  Resumed &operator=(const Resumed &) = delete;
  /// The action is the caller's.
  ~Resumed() override { std::ignore = WrappedAction.release(); }

private:
  bool BeginSourceFileAction(CompilerInstance &Clang) override;
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Wrapped;
    Wrapped.push_back(WrapperFrontendAction::CreateASTConsumer(Clang, File));
    return Wrapped[0] ? std::make_unique<Restorer>(std::move(Wrapped), Clang,
                                                   *From.Layers.back())
                      : nullptr;
  }
  void ExecuteAction() override;

  const Preamble &From;
};

} // namespace

void Restorer::InitializeSema(Sema &S) {
  MultiplexConsumer::InitializeSema(S);
  ASTReader &Reader = *Clang.getASTReader();
  serialization::ModuleFile &File =
      Reader.getModuleManager().getPrimaryModule();
  auto Read = [&](uint64_t ID) {
    return Reader.GetLocalDecl(File, LocalDeclID::get(Reader, File, ID));
  };
  for (uint64_t ID : Top.UsedByHost)
    S.getASTContext().CUDADeviceVarODRUsedByHost.insert(
        cast<VarDecl>(Read(ID)));
  // Nobody sees this text: a compile that fails is repeated without layers.
  unsigned Fault = S.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                           "a function has a fault");
  for (uint64_t ID : Top.FaultyIfEmitted) {
    auto *Function = cast<FunctionDecl>(Read(ID));
    S.DeviceDeferredDiags[Function].emplace_back(Function->getLocation(),
                                                 S.PDiag(Fault));
  }

  llvm::SetVector<Decl *> Required;
  for (uint64_t ID : Top.Required)
    Required.insert(Read(ID));
  llvm::erase_if(Held, [&](Decl *D) { return Required.contains(D); });
  llvm::append_range(Held, Required);
  IsReady = true;
  for (Decl *D : Held)
    HandleInterestingDecl(DeclGroupRef(D));
}

bool Resumed::BeginSourceFileAction(CompilerInstance &Clang) {
  // A file keeps the name under which it is first opened.
  for (const auto &Each : From.Layers)
    for (const std::string &Name : Each->Spellings)
      if (auto File = Clang.getFileManager().getOptionalFileRef(Name))
        Clang.getSourceManager().getMemoryBufferForFileOrNone(*File);
  return WrapperFrontendAction::BeginSourceFileAction(Clang);
}

/// Clang has the source include its own opening, and would say so above each
/// diagnostic in a header. It also renames the source to its absolute path.
static void detachOpening(SourceManager &Sources) {
  FileID Opening = Sources.getPreambleFileID();
  auto &Entry = const_cast<SrcMgr::SLocEntry &>(Sources.getSLocEntry(Opening));
  const SrcMgr::FileInfo Old = Entry.getFile();
  unsigned Created = Sources.getNumCreatedFIDsForFileID(Opening);
  Entry = SrcMgr::SLocEntry::get(
      Entry.getOffset(),
      SrcMgr::FileInfo::get(
          {}, const_cast<SrcMgr::ContentCache &>(Old.getContentCache()),
          Old.getFileCharacteristic(),
          Old.getContentCache().OrigEntry->getName()));
  Sources.setNumCreatedFIDsForFileID(Opening, Created);
}

void Resumed::ExecuteAction() {
  CompilerInstance &Clang = getCompilerInstance();
  Clang.getPreprocessor().setCounterValue(From.Layers.back()->Counter);
  Clang.getPreprocessor().setPredefines(From.Macros);
  if (From.OpeningBytes)
    detachOpening(Clang.getSourceManager());
  WrapperFrontendAction::ExecuteAction();
}

/// The path under which Clang is shown the layer with this index.
static std::string pathOf(size_t Index) {
  return "/<gpucc>/" + std::to_string(Index) + ".pch";
}

bool Preamble::resume(CompilerInstance &Clang, FrontendAction &Action,
                      IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk) const {
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (auto [Index, Each] : llvm::enumerate(Layers))
    Memory->addFile(pathOf(Index), /*ModificationTime=*/0,
                    llvm::MemoryBuffer::getMemBuffer(
                        Each->AST, "", /*RequiresNullTerminator=*/false));
  auto Both =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(std::move(Disk));
  Both->pushOverlay(Memory);
  Clang.createFileManager(Both);

  PreprocessorOptions &Options = Clang.getPreprocessorOpts();
  Options.ImplicitPCHInclude = pathOf(Layers.size() - 1);
  Options.PrecompiledPreambleBytes = {OpeningBytes, /*EndsLine=*/true};
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  Options.UsePredefines = false;
  Resumed Wrapper(Action, *this);
  return Clang.ExecuteAction(Wrapper);
}

void Preamble::addDependencies(DependencyCollector &To) const {
  for (const auto &Each : Layers)
    for (const auto &[Name, IsSystem] : Each->Dependencies)
      To.maybeAddDependency(Name, /*FromModule=*/false, IsSystem,
                            /*IsModuleFile=*/false, /*IsMissing=*/false);
}

} // namespace gpucc
