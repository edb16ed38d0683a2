// gpucc's own warnings, and their -W switches.
//
// Clang 19 cannot add a warning group at run time, so the switches are taken
// out of its options and applied here, in the same way.

#ifndef GPUCC_CODEGEN_WARNINGS_H
#define GPUCC_CODEGEN_WARNINGS_H

#include "clang/Basic/Diagnostic.h"
#include <array>

namespace gpucc {

enum class Warning {
  LostBytes,
  KernelArgBool,
  KernelArgSizeT,
  KernelArgsTooLarge,
  /// An error unless it is asked to be less.
  HostDeviceMismatch,
  Count
};

class WarningPolicy {
public:
  /// Removes our own switches from \p Switches, each of which lacks its "-W".
  static WarningPolicy take(std::vector<std::string> &Switches, bool IgnoreAll);

  bool isEnabled(Warning Kind) const { return stateOf(Kind).Enabled; }
  bool isError(Warning Kind) const;
  /// Names the switch, as in " [-Wkernel-arg-bool]".
  std::string suffix(Warning Kind, const clang::DiagnosticOptions &Style) const;

  /// Returns false if the warning is off, and its notes should be left out.
  bool report(clang::DiagnosticsEngine &Diags, Warning Kind,
              clang::SourceLocation At, const llvm::Twine &Message) const;

  /// The target's limit on a kernel's arguments, if it is not the usual one.
  std::optional<uint64_t> MaxArgumentBytes;

private:
  struct State {
    bool Enabled = true;
    std::optional<bool> AsError;
  };
  const State &stateOf(Warning Kind) const {
    return States[static_cast<size_t>(Kind)];
  }

  std::array<State, static_cast<size_t>(Warning::Count)> States;
  bool AllAsErrors = false;
};

/// Reports any text through Clang.
void report(clang::DiagnosticsEngine &Diags,
            clang::DiagnosticsEngine::Level Level, clang::SourceLocation At,
            const llvm::Twine &Message);

} // namespace gpucc

#endif
