// One run through the steps of a job for a device.
//
//   FrontEnd.cpp  a source to IR, through Clang
//   Units.cpp     any other input to IR
//   Link.cpp      all inputs to one module
//   Optimize.cpp  LLVM's pipeline
//
// The target takes the module from there to its own format.

#ifndef GPUCC_LIB_DRIVER_ATTEMPT_H
#define GPUCC_LIB_DRIVER_ATTEMPT_H

#include "Job.h"
#include "gpucc/Transforms/PassRunner.h"

namespace gpucc {

std::string toBitcode(const llvm::Module &M);

/// One input as IR, or all of them linked.
struct Unit {
  /// Stores the interface in the IR, where Attempt::loadIR finds it.
  void attachInterface();

  std::unique_ptr<llvm::Module> Module;
  std::optional<KernelInterface> Interface;
  /// Objects that have no IR, which the target's own linker takes.
  std::vector<llvm::MemoryBufferRef> Objects;
};

class Attempt {
public:
  /// The second makes a companion from the first's IR. The others track lines,
  /// and only serve to explain the first's errors.
  enum Purpose { ToCompile, ToAccompany, ToFindLines, ToShowAllFeatures };

  Attempt(Job &J, DeviceTarget &To, Purpose Why);
  Product run();

  bool failed() const { return FrontEndFailed || Diags.hasErrors(); }
  /// Reports a failure. Returns true if there was none.
  bool check(llvm::Error E);
  /// For -save-temps.
  void save(llvm::StringRef Suffix, llvm::StringRef Contents,
            const Input *Of = nullptr);
  void save(llvm::StringRef Suffix, const llvm::Module &M);

  // What targets build their own steps from.

  llvm::Error loadIR(llvm::MemoryBufferRef Buffer, Unit &U);
  /// Without a \p Machine, what depends on one is left to the runtime.
  void optimize(llvm::Module &M, llvm::TargetMachine *Machine,
                llvm::function_ref<void(llvm::PassBuilder &)> Extend = nullptr);
  PassRunner passesFor(llvm::Module &M, llvm::TargetMachine *Machine = nullptr,
                       const llvm::PipelineTuningOptions *Tuning = nullptr);
  /// Reports a symbol that is still undefined, unless a later link may define
  /// it, and returns true in that case. Nothing can supply a built-in that is
  /// missing from \p BuiltinsOf, if that names the device.
  bool checkImport(const llvm::GlobalValue &Symbol, llvm::StringRef BuiltinsOf);
  /// The interface as it is embedded, or nothing. Frees it if the job is done
  /// with it.
  std::string packInterface(Unit &U) const;
  std::string emitLLVM(Unit &Program) const;

  Job &J;
  const bool TrackLines;
  DiagnosticList Diags;
  /// Clang prints its own diagnostics.
  bool FrontEndFailed = false;
  std::vector<std::string> Read;
  std::map<std::string, std::string> Companions;
  llvm::LLVMContext Context;

private:
  Unit compileSource(const Input &In, const Invocation &How);
  Unit load(const Input &In);
  Unit linkInputs();

  DeviceTarget &To;
  const Purpose Why;
};

} // namespace gpucc

#endif
