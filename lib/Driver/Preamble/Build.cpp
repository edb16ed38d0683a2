// Clang does not store all that it knows at the end of a header. What a HIP
// program usually has of the rest is kept beside the AST. For anything else the
// headers are not precompiled, and neither are those that have a diagnostic.

#include "../Compiler.h"
#include "Preamble.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace clang;

namespace gpucc {
namespace {

/// Those that leave nothing behind, or what Clang stores, or a stack that is
/// checked to be empty again. None of them has its `clang` or `GCC` here.
constexpr llvm::StringLiteral HarmlessPragmas[] = {
    "STDC",   "attribute",  "diagnostic", "endregion", "force_cuda_host_device",
    "fp",     "loop",       "nounroll",   "omp",       "once",
    "pack",   "pop_macro",  "push_macro", "region",    "system_header",
    "unroll", "visibility", "warning"};

class Watcher final : public PPCallbacks {
public:
  explicit Watcher(Preprocessor &PP) : PP(PP) {}

  bool allowsPrecompiling() const {
    return IsHarmless && !PushedMacros && !PushedDiagnostics;
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (Macro.getMacroInfo()->isBuiltinMacro())
      IsHarmless &= !llvm::is_contained(
          {"__DATE__", "__TIME__", "__TIMESTAMP__", "__BASE_FILE__"},
          Name.getIdentifierInfo()->getName());
  }

  /// A source that includes itself would find only its opening.
  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    SourceManager &Sources = PP.getSourceManager();
    IsHarmless &= !File || !Sources.isMainFile(File->getFileEntry());
  }

  void PragmaDirective(SourceLocation, PragmaIntroducerKind Kind) override;

private:
  Preprocessor &PP;
  bool IsHarmless = true;
  int PushedMacros = 0, PushedDiagnostics = 0;
};

class Dependencies final : public DependencyCollector {
public:
  explicit Dependencies(Layer &Of) : Of(Of) {}
  void attachToASTReader(ASTReader &) override {}
  void maybeAddDependency(StringRef Name, bool, bool IsSystem, bool,
                          bool IsMissing) override {
    // The first is the source itself.
    if (!IsMissing && addDependency(Name) && getDependencies().size() > 1)
      Of.Dependencies.emplace_back(Name, IsSystem);
  }

private:
  Layer &Of;
};

class Writer final : public PCHGenerator {
public:
  Writer(CompilerInstance &Clang, std::shared_ptr<PCHBuffer> Buffer,
         Layer &Result)
      : PCHGenerator(Clang.getPreprocessor(), Clang.getModuleCache(), "", "",
                     std::move(Buffer), {}, /*AllowASTWithErrors=*/false,
                     /*IncludeTimestamps=*/false),
        Clang(Clang), Result(Result) {
    auto Owned = std::make_unique<Watcher>(Clang.getPreprocessor());
    Seen = Owned.get();
    Clang.getPreprocessor().addPPCallbacks(std::move(Owned));
  }
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (const Decl *D : Group)
      collect(*D);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *D) override { collect(*D); }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    collect(*D);
  }
  /// A template may come to call the program's code, and so launch a kernel.
  bool shouldSkipFunctionBody(Decl *D) override {
    return isa<FunctionDecl>(D) && !D->isTemplated() &&
           !D->hasAttr<CUDADeviceAttr>() && !D->hasAttr<CUDAGlobalAttr>();
  }
  void HandleTranslationUnit(ASTContext &AST) override;

private:
  void collect(const Decl &D);
  bool canStoreAll() const;
  void noteDeclarations();

  CompilerInstance &Clang;
  Layer &Result;
  const Watcher *Seen;
  llvm::SetVector<const Decl *> Defined;
};

class Precompile final : public ASTFrontendAction {
public:
  Precompile(const Job &J, const Invocation &How, Layer &Result)
      : J(J), How(How), Result(Result) {}
  const std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    if (J.To->HasProcessors)
      prepareToShare(Clang.getPreprocessor(), How, Result);
    return std::make_unique<Writer>(Clang, Buffer, Result);
  }

  const Job &J;
  const Invocation &How;
  Layer &Result;
};

} // namespace

void Watcher::PragmaDirective(SourceLocation At, PragmaIntroducerKind Kind) {
  if (PP.getSourceManager().isWrittenInBuiltinFile(At))
    return;
  if (Kind == PIK___pragma) {
    IsHarmless = false;
    return;
  }
  const char *Rest =
      static_cast<Lexer *>(PP.getCurrentLexer())->getBufferLocation();
  SmallVector<StringRef> Words;
  llvm::SplitString({Rest, strcspn(Rest, "\n")}, Words, " \t\r(/");
  if (!Words.empty() && (Words[0] == "clang" || Words[0] == "GCC"))
    Words.erase(Words.begin());
  Words.resize(2);
  IsHarmless &= llvm::is_contained(HarmlessPragmas, Words[0]);
  PushedMacros += (Words[0] == "push_macro") - (Words[0] == "pop_macro");
  if (Words[0] == "diagnostic")
    PushedDiagnostics += (Words[1] == "push") - (Words[1] == "pop");
}

/// Goes where Clang's code generator would.
void Writer::collect(const Decl &D) {
  if (D.isTemplated())
    return;
  if (isa<FunctionDecl, VarDecl, FileScopeAsmDecl>(D)) {
    Defined.insert(&D);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D)) {
    for (const Decl *Inner : cast<DeclContext>(D).noload_decls())
      if (!isa<CXXRecordDecl>(D) || isa<VarDecl, CXXRecordDecl>(Inner))
        collect(*Inner);
  }
}

/// HIP numbers the lambdas of a namespace, and the count would start again.
static bool hasNumberedLambda(const DeclContext &Scope) {
  return llvm::any_of(Scope.noload_decls(), [](const Decl *D) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(D))
      return Class->isLambda() && Class->hasKnownLambdaInternalLinkage();
    return isa<NamespaceDecl, LinkageSpecDecl>(D) &&
           hasNumberedLambda(*cast<DeclContext>(D));
  });
}

bool Writer::canStoreAll() const {
  const Sema &S = Clang.getSema();
  const ASTContext &AST = S.getASTContext();
  SourceManager &Sources = S.getSourceManager();
  bool HasDecodedHeader = llvm::any_of(
      llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()),
      [&](const auto &File) {
        return File.second->BufferOverridden &&
               !Sources.isMainFile(File.first.getFileEntry());
      });
  // The opening's macros are the source's, and the rest of that may use them.
  if (AST.getExternalSource() &&
      !S.Diags.isIgnored(diag::pp_macro_not_used, {}))
    return false;
  return !S.Diags.hasErrorOccurred() && !S.Diags.getNumWarnings() &&
         Seen->allowsPrecompiling() && !HasDecodedHeader && !S.VisContext &&
         S.PragmaAttributeStack.empty() && S.UnusedPrivateFields.empty() &&
         AST.CUDAExternalDeviceDeclODRUsedByHost.empty() &&
         AST.CUDAImplicitHostDeviceFunUsedByDevice.empty() &&
         !hasNumberedLambda(*AST.getTranslationUnitDecl());
}

void Writer::noteDeclarations() {
  Sema &S = Clang.getSema();
  auto Note = [&](const Decl *D, std::vector<uint64_t> &List) {
    if (LocalDeclID ID = getWriter().getDeclID(D); ID.isValid())
      List.push_back(ID.getRawValue());
  };
  for (const Decl *D : Defined)
    if (isa<FileScopeAsmDecl>(D) || S.getASTContext().DeclMustBeEmitted(D))
      Note(D, Result.Required);
  for (const auto &[Function, Deferred] : S.DeviceDeferredDiags)
    if (llvm::any_of(Deferred, [&](const PartialDiagnosticAt &D) {
          return S.Diags.getDiagnosticLevel(D.second.getDiagID(), D.first) >=
                 DiagnosticsEngine::Warning;
        }))
      Note(Function, Result.FaultyIfEmitted);
  for (const VarDecl *Variable : S.getASTContext().CUDADeviceVarODRUsedByHost)
    Note(Variable, Result.UsedByHost);
  llvm::sort(Result.FaultyIfEmitted);
  llvm::sort(Result.UsedByHost);
}

static void noteSpellings(SourceManager &Sources, Layer &Result) {
  for (const auto &File :
       llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end())) {
    StringRef Name = File.second->OrigEntry->getName();
    SmallString<128> Clean = Name;
    if (!Sources.isMainFile(File.first.getFileEntry()) &&
        (llvm::sys::path::is_relative(Name) ||
         llvm::sys::path::remove_dots(Clean)))
      Result.Spellings.emplace_back(Name);
  }
  llvm::sort(Result.Spellings);
}

void Writer::HandleTranslationUnit(ASTContext &AST) {
  if (!canStoreAll())
    return;
  PCHGenerator::HandleTranslationUnit(AST);
  noteDeclarations();
  noteSpellings(AST.getSourceManager(), Result);
  Result.Counter = getPreprocessor().getCounterValue();
}

Layer buildLayer(const Job &J, const Invocation &How, const Preamble &Below,
                 StringRef Path, StringRef Text) {
  Layer Result;
  Input Start;
  Start.Path = Path;
  Start.Contents = llvm::MemoryBuffer::getMemBufferCopy(Text, Path);
  Invocation ForStart = {std::make_shared<CompilerInvocation>(*How.Clang)};
  FrontendInputFile &Main = ForStart.Clang->getFrontendOpts().Inputs[0];
  Main = FrontendInputFile(Path, Main.getKind());

  Compiler Clang(J, Start, ForStart, {/*Quiet=*/true}, Below);
  Clang.addDependencyCollector(std::make_shared<Dependencies>(Result));
  Precompile Action(J, How, Result);
  if (Clang.run(Action, recordLookups(Result.Lookups)) &&
      Action.Buffer->IsComplete) {
    Result.Storage.File = std::make_unique<llvm::SmallVectorMemoryBuffer>(
        std::move(Action.Buffer->Data), /*RequiresNullTerminator=*/false);
    Result.AST = Result.Storage.File->getBuffer();
  }
  Result.DistinctFiles = Result.countFiles();
  llvm::sort(Result.Mentioned);
  return Result;
}

} // namespace gpucc
