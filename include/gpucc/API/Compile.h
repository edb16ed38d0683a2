// Compiles a string in this process. docs/api.md has an example.

#ifndef GPUCC_API_COMPILE_H
#define GPUCC_API_COMPILE_H

#include "gpucc/Interface/KernelInterface.h"

namespace gpucc::api {

struct Diagnostic {
  enum Severity { Note, Remark, Warning, Error };

  Severity Level = Error;
  /// Empty, and zero, if the problem has no place in a source.
  std::string File;
  unsigned Line = 0, Column = 0;
  std::string Message;
};

struct Compilation {
  bool Succeeded = false;
  /// The bytes that the command line would write.
  std::string Module;
  /// Interface/Reports.h makes JSON, text or a host header of it.
  KernelInterface Interface;
  std::vector<Diagnostic> Diagnostics;
  /// The same diagnostics, as the command line would print them.
  std::string Log;

  explicit operator bool() const { return Succeeded; }
};

/// \p Flags are those of the command line, without inputs or an output. \p Name
/// appears in diagnostics, gives the language, and is where `#include "..."`
/// starts; no such file has to exist.
///
/// May be called from any number of threads. Even a crash in Clang or LLVM is
/// only a diagnostic.
Compilation compile(std::string_view Source,
                    const std::vector<std::string> &Flags = {},
                    const std::string &Name = "source.cl");

} // namespace gpucc::api

#endif
