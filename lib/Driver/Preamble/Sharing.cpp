// Headers mean the same on two GPUs unless they look at a difference between
// them. There are two ways to do so: a macro, and __has_builtin.

#include "Preamble.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace gpucc {

static std::string processorOf(const Invocation &How) {
  const TargetOptions &Target = How.Clang->getTargetOpts();
  return Target.CPU + " " + llvm::join(Target.FeaturesAsWritten, " ");
}

namespace {

class Mentions final : public PPCallbacks {
public:
  Mentions(Preprocessor &PP, const Invocation &How, Layer &Into)
      : PP(PP), How(How), Into(Into) {}

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    note(Name);
    IsAsking |= Name.getIdentifierInfo()->isStr("__has_builtin");
  }

  /// Every token but the names of macros that expand, in directives too.
  void lexed(const Token &Next) {
    if (Next.isAnnotation() || Next.is(tok::raw_identifier) ||
        !Next.getIdentifierInfo())
      return;
    note(Next);
    if (std::exchange(IsAsking, false) && needsFeature(Next))
      Into.Processor = processorOf(How);
  }

private:
  bool needsFeature(const Token &Name) const {
    unsigned ID = Name.getIdentifierInfo()->getBuiltinID();
    return ID &&
           !StringRef(PP.getBuiltinInfo().getRequiredFeatures(ID)).empty();
  }
  void note(const Token &Name) {
    const IdentifierInfo *Info = Name.getIdentifierInfo();
    // That is where the processor's macros are defined.
    if (Seen.contains(Info) ||
        PP.getSourceManager().isWrittenInBuiltinFile(Name.getLocation()))
      return;
    Seen.insert(Info);
    Into.Mentioned.push_back(llvm::xxh3_64bits(Info->getName()));
  }

  Preprocessor &PP;
  const Invocation &How;
  Layer &Into;
  llvm::DenseSet<const IdentifierInfo *> Seen;
  bool IsAsking = false;
};

} // namespace

/// A diagnostic may cite a built-in macro, whose line depends on how many the
/// processor has. So each is put on the first.
static constexpr llvm::StringLiteral FirstLine = "# 1 \"<built-in>\" 3\n";

static std::string withoutLines(StringRef Predefines) {
  StringRef BuiltIn = Predefines.split("# 1 \"<command line>\"").first;
  std::string Text;
  for (StringRef Line : llvm::split(BuiltIn, '\n'))
    Text += (FirstLine + Line + "\n").str();
  return Text + Predefines.drop_front(BuiltIn.size()).str();
}

void prepareToShare(Preprocessor &PP, const Invocation &How, Layer &Into) {
  Into.TargetMacros = How.targetMacros();
  auto Watch = std::make_unique<Mentions>(PP, How, Into);
  PP.setPredefines(withoutLines(PP.getPredefines()));
  PP.setPreprocessToken(true);
  PP.setTokenWatcher(
      [To = Watch.get()](const Token &Next) { To->lexed(Next); });
  PP.addPPCallbacks(std::move(Watch));
}

Differences::Differences(const Layer &Built, const Invocation &Wanted) {
  // A layer that is not shared has its processor in its key.
  if (Built.TargetMacros.empty())
    return;
  std::string WantedMacros = Wanted.targetMacros();
  for (bool IsUndef : {true, false}) {
    StringRef These = Built.TargetMacros, Others = WantedMacros;
    if (!IsUndef)
      std::swap(These, Others);
    for (StringRef Line : llvm::split(These, '\n')) {
      if (llvm::is_contained(llvm::split(Others, '\n'), Line))
        continue;
      StringRef Name = Line.split(' ').second.split(' ').first;
      std::string Directive =
          (IsUndef ? "#undef " + Name.str() : Line.str()) + "\n";
      Macros += FirstLine.str() + Directive;
      if (Built.mentions(Name))
        Noticed += Directive;
    }
  }
  std::string Processor = processorOf(Wanted);
  if (!Built.Processor.empty() && Built.Processor != Processor)
    Noticed += Processor;
}

} // namespace gpucc
