// One output for one target.
//
//   Job.cpp         getting it ready, and running it
//   Invocation.cpp  flags to settings
//   SideFiles.cpp   the outputs beside the main one
//   Printer.cpp     its diagnostics
//
// Target.h has what differs between targets, and Attempt.h the steps of a
// device. A HIP program has several jobs for each source; Offload.h is the map
// to those.

#ifndef GPUCC_LIB_DRIVER_JOB_H
#define GPUCC_LIB_DRIVER_JOB_H

#include "Invocation.h"
#include "Target.h"
#include "gpucc/Offload/Agreement.h"
#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Support/MemoryWatch.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace gpucc {

class Workers;

struct File {
  std::string Path, Contents;
};

class Job {
public:
  Job(const Options &Opts, std::unique_ptr<Target> To,
      llvm::ArrayRef<Input> Inputs, llvm::StringRef Output = "")
      : Opts(Opts), To(std::move(To)), Inputs(Inputs), Output(Output) {}

  /// Each returns false, or nothing, after printing an error.
  bool prepare();
  std::optional<Product> run();

  /// The dependency file and the compilation database, if the flags ask.
  std::vector<File> sideFiles(llvm::ArrayRef<std::string> Read) const;

  /// Has what LLVM's linker, optimiser and back end say go to \p Diags.
  void listenTo(llvm::LLVMContext &Context, DiagnosticList &Diags) const;
  /// Each returns true if it printed an error, which -Werror can make of a
  /// warning.
  bool print(const DiagnosticList &List) const;
  bool print(llvm::ArrayRef<offload::Disagreement> Found) const;

  /// Clang's flags for one \p Side of a source of a HIP program. \p Device has
  /// those that name the host and the device.
  Flags hipFlags(const Input &In, Flags Device, llvm::StringRef Side) const;

  const CodeSettings &settings() const { return Invocations.front().Settings; }
  bool isPassOfProgram() const { return !PassName.empty(); }
  bool usesOwnHeaders(const Input &In) const {
    return In.Language == "hip" && !Opts.NoGPUHeaders && Opts.ROCmPath.empty();
  }
  /// With -fgpu-rdc, all that follows the front end happens in the link.
  bool stopsAtIR() const {
    return ForRuntime && Opts.RelocatableDeviceCode &&
           Opts.Goal == Stage::Object;
  }
  /// The job goes on from IR to the target's own format.
  bool reachesBackEnd() const {
    return Opts.Goal != Stage::FrontEnd && !Opts.EmitLLVM && !stopsAtIR();
  }
  /// HIP without -fgpu-rdc, where a file cannot call into another.
  bool isSelfContainedHIP() const {
    return Inputs.front().isHIP() && !Opts.RelocatableDeviceCode;
  }
  /// Nothing will be linked to the output, so it has to define all it uses.
  bool isWholeProgram() const {
    return Opts.Goal == Stage::Module ||
           (isSelfContainedHIP() &&
            (ForRuntime || (Opts.Goal == Stage::Object && !Opts.EmitLLVM)));
  }

  const Options &Opts;
  const std::unique_ptr<Target> To;
  const llvm::ArrayRef<Input> Inputs;
  const std::string Output;
  /// One for each input. That of a binary supplies only settings.
  std::vector<Invocation> Invocations;

  /// The caller wants the interface beside the output, and not only in it.
  bool ReturnsInterface = false;
  /// The output is for the HIP runtime, and may count on its services.
  bool ForRuntime = false;
  /// Set if the output goes into a bundle, which has room for its companions.
  Workers *Bundling = nullptr;
  /// One of those may be for another API.
  bool ServesAnyDevice = false;
  /// For one pass of a HIP program, the device's name or "host".
  std::string PassName;
  /// What such a pass makes of the source, once its front end has succeeded.
  std::optional<offload::Side> Side;

private:
  /// Claims the files that compiling \p In writes beside the output, and
  /// protects those that only Clang reads.
  llvm::Error guardSideFiles(const Input &In, const Invocation &How) const;
  std::optional<Product> runFrontEndOnly() const;

  MemoryWatch Watch;
};

/// Prints one step of -v.
void showStep(llvm::StringRef Step, llvm::ArrayRef<std::string> Arguments);
/// Returns false after printing an error.
bool writeFiles(llvm::ArrayRef<File> Files);

} // namespace gpucc

#endif
