// The one way out for a diagnostic that has been through Clang's engine.

#ifndef GPUCC_LIB_DRIVER_PRINTER_H
#define GPUCC_LIB_DRIVER_PRINTER_H

#include "gpucc/Support/Diagnostics.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"

namespace gpucc {

/// Prints to messages(), and gives a transcript each diagnostic as data too.
class Printer : public clang::TextDiagnosticPrinter {
public:
  explicit Printer(clang::DiagnosticOptions &Style);

  void BeginSourceFile(const clang::LangOptions &Options,
                       const clang::Preprocessor *PP) override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &D) override;

  /// The place of the next diagnostic, if Clang has no text for it.
  SourcePlace Unseen;

private:
  clang::DiagnosticOptions &Style;
  const clang::LangOptions *Language = nullptr;
};

} // namespace gpucc

#endif
