#include "gpucc/CodeGen/Warnings.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gpucc {

static constexpr llvm::StringLiteral Names[] = {
    "abi-lost-bytes", "kernel-arg-bool", "kernel-arg-size-t",
    "kernel-args-too-large"};
static_assert(std::size(Names) == static_cast<size_t>(Warning::Count));

WarningPolicy WarningPolicy::take(std::vector<std::string> &Switches,
                                  bool IgnoreAll) {
  WarningPolicy Policy;
  llvm::erase_if(Switches, [&](StringRef Switch) {
    bool On = !Switch.consume_front("no-");
    if (Switch == "error")
      Policy.AllAsErrors = On;
    if (Switch == "everything")
      for (State &S : Policy.States)
        S.Enabled = On;
    bool SetsError = Switch.consume_front("error=");
    const auto *Name = llvm::find(Names, Switch);
    if (Name == std::end(Names))
      return false;
    State &S = Policy.States[Name - Names];
    if (SetsError)
      S.AsError = On;
    if (On || !SetsError)
      S.Enabled = On;
    return true;
  });
  for (State &S : Policy.States)
    S.Enabled &= !IgnoreAll;
  return Policy;
}

bool WarningPolicy::report(DiagnosticsEngine &Diags, Warning Kind,
                           SourceLocation At, const Twine &Message) const {
  const State &S = States[static_cast<size_t>(Kind)];
  if (!S.Enabled || (At.isValid() && Diags.getSuppressSystemWarnings() &&
                     Diags.getSourceManager().isInSystemHeader(At)))
    return false;
  bool AsError = S.AsError.value_or(AllAsErrors);
  std::string Text = Message.str();
  if (Diags.getDiagnosticOptions().ShowOptionNames)
    Text += (AsError ? " [-Werror,-W" : " [-W") +
            Names[static_cast<size_t>(Kind)].str() + "]";
  gpucc::report(Diags,
                AsError ? DiagnosticsEngine::Error : DiagnosticsEngine::Warning,
                At, Text);
  return true;
}

void report(DiagnosticsEngine &Diags, DiagnosticsEngine::Level Level,
            SourceLocation At, const Twine &Message) {
  Diags.Report(At, Diags.getCustomDiagID(Level, "%0")) << Message.str();
}

} // namespace gpucc
