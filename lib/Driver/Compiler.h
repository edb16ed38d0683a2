// Clang, set up for one run over one source that is already in memory.

#ifndef GPUCC_LIB_DRIVER_COMPILER_H
#define GPUCC_LIB_DRIVER_COMPILER_H

#include "Job.h"
#include "gpucc/CodeGen/Warnings.h"
#include "clang/Frontend/CompilerInstance.h"

namespace clang {
class DependencyCollector;
}

namespace gpucc {

class Compiler : public clang::CompilerInstance {
public:
  struct Mode {
    /// Repeat what another has reported on, and write no file.
    bool Quiet = false;
    /// Let the source use the OpenCL features that the target lacks.
    bool ShowAllFeatures = false;
    /// Include all that AMD's HIP headers do. See hip_prelude.h.
    bool FullHeaders = true;
  };

  Compiler(const Job &J, const Input &In, const gpucc::Invocation &How,
           Mode As);
  bool run(clang::FrontendAction &Action);

  /// The files that were read, if the flags ask for a dependency file.
  std::vector<std::string> dependencies() const;

  WarningPolicy Warnings;

private:
  void applyTarget(const Job &J);

  std::shared_ptr<clang::DependencyCollector> Dependencies;
};

/// Runs \p Compile with the lean HIP headers, and if that fails with the full
/// ones. Only the last run is heard.
bool withLeanHeaders(const Job &J, const Input &In,
                     llvm::function_ref<bool(bool FullHeaders)> Compile);

} // namespace gpucc

#endif
