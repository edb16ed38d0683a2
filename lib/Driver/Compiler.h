// Clang, set up for one run over one source that is already in memory.

#ifndef GPUCC_LIB_DRIVER_COMPILER_H
#define GPUCC_LIB_DRIVER_COMPILER_H

#include "Preamble/Preamble.h"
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
    /// Include the OpenCL header that has the vendors' built-ins.
    bool VendorHeader = false;
  };

  Compiler(const Job &J, const Input &In, const gpucc::Invocation &How, Mode As,
           Preamble Start = {});
  /// Without a \p Disk, the files are the real ones.
  bool run(clang::FrontendAction &Action,
           llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk = nullptr);

  /// The files that were read, if the flags ask for a dependency file.
  std::vector<std::string> dependencies() const;

  /// The source has named a built-in that only the vendor header declares.
  bool missesVendorHeader() const;

  WarningPolicy Warnings;

private:
  const Preamble Start;
  std::shared_ptr<clang::DependencyCollector> Dependencies;
  bool LacksVendorHeader = false;
};

/// Runs \p Compile without parsing the headers that it can spare: HIP's are
/// precompiled, and OpenCL's of the vendors' built-ins is left out. If it may
/// have failed for that, it is run again with them, and only then heard.
bool withCompiler(const Job &J, const Input &In, const Invocation &How,
                  Compiler::Mode As,
                  llvm::function_ref<bool(Compiler &)> Compile);

} // namespace gpucc

#endif
