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
    /// Include the OpenCL header that has the vendors' built-ins.
    bool VendorHeader = false;
  };

  Compiler(const Job &J, const Input &In, const gpucc::Invocation &How,
           Mode As);
  bool run(clang::FrontendAction &Action);

  /// The files that were read, if the flags ask for a dependency file.
  std::vector<std::string> dependencies() const;

  /// The source has named a built-in that only the vendor header declares.
  bool missesVendorHeader() const;

  WarningPolicy Warnings;

private:
  std::shared_ptr<clang::DependencyCollector> Dependencies;
  bool LacksVendorHeader = false;
};

/// Runs \p Compile with the headers that most sources need, and again with all
/// of them if it may have failed for want of those. Only the last run is heard.
bool withLeanHeaders(const Job &J, const Input &In, const Invocation &How,
                     Compiler::Mode As,
                     llvm::function_ref<bool(Compiler &)> Compile);

} // namespace gpucc

#endif
