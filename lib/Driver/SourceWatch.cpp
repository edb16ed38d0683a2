// Headers are decoded as they are included, and not in a file system below
// Clang, which could not tell them from the files of #embed. System headers are
// left alone: they are most of a HIP compile, and nobody saves them.

#include "SourceWatch.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Limits.h"
#include "gpucc/Support/Text.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gpucc {
namespace {

class Watcher final : public PPCallbacks {
public:
  explicit Watcher(SourceManager &Sources) : Sources(Sources) {}

  void InclusionDirective(SourceLocation At, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File || Sources.hasFileInfo(*File))
      return;
    protect(At, *File);
    if (!SrcMgr::isSystem(Kind))
      decode(At, *File);
  }

  void EmbedDirective(SourceLocation At, StringRef, bool,
                      OptionalFileEntryRef File,
                      const LexEmbedParametersResult &) override {
    if (File)
      protect(At, *File);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    Tokens += 1 + Macro.getMacroInfo()->getNumTokens();
    if (Tokens > limits::MacroTokens)
      refuse(Name.getLocation(), "macros expand to more than the limit of " +
                                     Twine(limits::MacroTokens) + " tokens");
  }

private:
  /// After a fatal error of its own, Clang would still read to the end.
  [[noreturn]] void refuse(SourceLocation At, const Twine &Message) const {
    abandon(Sources.getExpansionLoc(At).printToString(Sources), Message);
  }
  /// Clang writes some outputs even after an error, so it has to be stopped.
  void protect(SourceLocation At, FileEntryRef File) const {
    if (llvm::Error E = protectInput(File.getName()))
      refuse(At, toString(std::move(E)));
  }
  void decode(SourceLocation At, FileEntryRef File);

  SourceManager &Sources;
  uint64_t Tokens = 0;
};

/// A collector is the one way to reach the preprocessor for every action.
struct Attacher final : DependencyCollector {
  void attachToPreprocessor(Preprocessor &PP) override {
    PP.addPPCallbacks(std::make_unique<Watcher>(PP.getSourceManager()));
  }
  void attachToASTReader(ASTReader &) override {}
};

} // namespace

void Watcher::decode(SourceLocation At, FileEntryRef File) {
  if (File.isNamedPipe())
    return;
  std::unique_ptr<llvm::MemoryBuffer> Text;
  if (llvm::Error E = readFile(File.getName()).moveInto(Text))
    refuse(At, toString(std::move(E)));
  const llvm::MemoryBuffer *AsSaved = Text.get();
  if (llvm::Error E = decodeText(Text))
    refuse(At, toString(std::move(E)));
  // A precompiled header refuses a file that has been overridden.
  if (Text.get() != AsSaved)
    Sources.overrideFileContents(File, std::move(Text));
}

void watchSources(CompilerInstance &Clang) {
  Clang.addDependencyCollector(std::make_shared<Attacher>());
}

} // namespace gpucc
