// What Clang's driver makes of the flags.

#ifndef GPUCC_LIB_DRIVER_INVOCATION_H
#define GPUCC_LIB_DRIVER_INVOCATION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Regex.h"
#include "llvm/Target/TargetOptions.h"
#include <optional>
#include <vector>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace gpucc {

class Job;
struct Input;

/// For the steps that follow the front end.
struct CodeSettings {
  unsigned SpeedLevel = 0, SizeLevel = 0;
  bool RunOptimizer = true;
  bool UnrollLoops = false, VectorizeLoops = false, VectorizeSLP = false;
  std::vector<std::string> PassPlugins;
  /// From -Rpass, -Rpass-missed and -Rpass-analysis; null if not given.
  std::shared_ptr<llvm::Regex> PassedRemarks, MissedRemarks, AnalysisRemarks;

  std::string Processor;
  std::vector<std::string> Features;
  llvm::TargetOptions Machine;
  /// What the flags allow a library of mathematics, or ask of it.
  bool FiniteOnly = false, UnsafeMath = false, FlushDenormals = false,
       CorrectlyRoundedDivideSqrt = false;
};

/// How Clang is to compile one source.
struct Invocation {
  /// Returns nothing after printing an error.
  static std::optional<Invocation> create(const Job &J, const Input &In);

  /// True for -E and the like, where there is no IR.
  bool endsInFrontEnd() const;
  std::string dataLayout() const;
  /// As #define lines.
  std::string targetMacros() const;

  std::shared_ptr<clang::CompilerInvocation> Clang;
  std::vector<std::string> Arguments;
  CodeSettings Settings;
  /// What -MJ has for this source.
  std::string DatabaseEntry;
};

/// The linker's command, for the arguments of a Clang that would run it.
/// Nothing after printing an error.
std::optional<std::vector<std::string>>
planLink(llvm::ArrayRef<std::string> Arguments);

} // namespace gpucc

#endif
