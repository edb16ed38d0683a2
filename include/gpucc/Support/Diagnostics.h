// Problems found after the front end, with their place in the source.
//
// A stage reports everything it finds and carries on; its caller stops when
// hasErrors() is true. Places come from debug locations, so they are missing
// unless lines are tracked. The driver turns tracking on and compiles again
// when an error lacks its place, which keeps good compiles fast.

#ifndef GPUCC_SUPPORT_DIAGNOSTICS_H
#define GPUCC_SUPPORT_DIAGNOSTICS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace llvm {

class Value;
} // namespace llvm

namespace gpucc {

struct SourcePlace {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;

  /// The place of an instruction, a function, or the first use of a global.
  static SourcePlace of(const llvm::Value &V);
  /// Debug information has absolute paths; one below the current folder is
  /// shortened again.
  static SourcePlace at(llvm::StringRef Path, unsigned Line, unsigned Column);
  explicit operator bool() const { return Line != 0; }
};

enum class Severity { Note, Remark, Warning, Error };

struct Diagnostic {
  Severity Level;
  SourcePlace Place;
  std::string Message;
  /// The problem has a place in the source, but lines were not tracked.
  bool NeedsPlace = false;
};

class DiagnosticList {
public:
  /// Reports a problem at a place in the source, which may be unknown.
  void report(Severity Level, SourcePlace Place, const llvm::Twine &Message);
  void error(const llvm::Value &At, const llvm::Twine &Message);
  /// Reports a problem that belongs to no line.
  void error(const llvm::Twine &Message);
  void error(llvm::Error E);
  void note(const llvm::Twine &Message);

  bool hasErrors() const;
  /// True if tracking lines would improve an error.
  bool needsPlaces() const;
  llvm::ArrayRef<Diagnostic> all() const { return Items; }

private:
  std::vector<Diagnostic> Items;
  bool LastWasRepeat = false;
};

/// A symbol's name as the source spells it, in quotes.
std::string quotedName(llvm::StringRef Symbol);

} // namespace gpucc

#endif
