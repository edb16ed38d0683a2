#include "gpucc/CodeGen/Warnings.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gpucc {

static constexpr llvm::StringLiteral Names[] = {
    "abi-lost-bytes", "kernel-arg-bool", "kernel-arg-size-t",
    "kernel-args-too-large", "host-device-mismatch"};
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
  // As in Clang, -w leaves alone what is an error by default.
  for (auto [Index, S] : llvm::enumerate(Policy.States))
    S.Enabled &= !IgnoreAll ||
                 (static_cast<Warning>(Index) == Warning::HostDeviceMismatch &&
                  S.AsError.value_or(true));
  return Policy;
}

bool WarningPolicy::isError(Warning Kind) const {
  return stateOf(Kind).AsError.value_or(AllAsErrors ||
                                        Kind == Warning::HostDeviceMismatch);
}

std::string WarningPolicy::suffix(Warning Kind,
                                  const DiagnosticOptions &Style) const {
  if (!Style.ShowOptionNames)
    return "";
  bool IsRaised = isError(Kind) && Kind != Warning::HostDeviceMismatch;
  return (IsRaised ? " [-Werror,-W" : " [-W") +
         Names[static_cast<size_t>(Kind)].str() + "]";
}

bool WarningPolicy::report(DiagnosticsEngine &Diags, Warning Kind,
                           SourceLocation At, const Twine &Message) const {
  if (!isEnabled(Kind) || (At.isValid() && Diags.getSuppressSystemWarnings() &&
                           Diags.getSourceManager().isInSystemHeader(At)))
    return false;
  gpucc::report(Diags,
                isError(Kind) ? DiagnosticsEngine::Error
                              : DiagnosticsEngine::Warning,
                At, Message + suffix(Kind, Diags.getDiagnosticOptions()));
  return true;
}

void report(DiagnosticsEngine &Diags, DiagnosticsEngine::Level Level,
            SourceLocation At, const Twine &Message) {
  Diags.Report(At, Diags.getCustomDiagID(Level, "%0")) << Message.str();
}

} // namespace gpucc
