// One output, and the steps that make it.
//
//   Prepare.cpp      flags to settings, by way of Invocation.cpp
//   SideFiles.cpp    the outputs beside the main one
//   FrontEnd.cpp     a source to IR, through Clang
//   Units.cpp        any other input to IR
//   Link.cpp         all inputs to one module
//   CheckObjects.cpp calls into the objects that only lld links
//   Optimize.cpp     LLVM's pipeline
//   Emit*.cpp        that module to the target's format
//   FinishSPIRV.cpp  the checks that OpenCL and Vulkan share
//
// A HIP program has several jobs for each source; Offload.h is the map to
// those.

#ifndef GPUCC_LIB_DRIVER_JOB_H
#define GPUCC_LIB_DRIVER_JOB_H

#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/Driver/Driver.h"
#include "gpucc/Offload/Agreement.h"
#include "gpucc/Offload/Manifest.h"
#include "gpucc/SPIRV/Translator.h"
#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Support/MemoryWatch.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"
#include "llvm/Target/TargetOptions.h"

namespace clang {
class CompilerInstance;
class CompilerInvocation;
} // namespace clang

namespace gpucc {

/// What Clang makes of the flags, for the steps that follow its front end.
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
  amdgpu::DeviceLibraryOptions DeviceLibraries;
};

/// How Clang is to compile one source.
struct Invocation {
  std::shared_ptr<clang::CompilerInvocation> Clang;
  std::vector<std::string> Arguments;
  CodeSettings Settings;
  /// What -MJ has for this source.
  std::string DatabaseEntry;

  /// True for -E and the like, where there is no IR.
  bool endsInFrontEnd() const;
};

struct Job {
  const Options &Opts;
  Target To;
  llvm::ArrayRef<Input> Inputs;
  std::string Output;
  /// One for each input. That of a binary supplies only settings.
  std::vector<Invocation> Invocations;
  /// Null unless the job writes or reads SPIR-V.
  std::unique_ptr<spirv::Translator> Translator;

  /// The caller wants the interface beside the output, and not only in it.
  bool ReturnsInterface = false;
  /// The output is for the HIP runtime, and may count on its services.
  bool ForRuntime = false;
  /// For one pass of a HIP program, the target's name or "host".
  std::string PassName;
  bool IsHost = false;
  /// What such a pass makes of the source, once its front end has succeeded.
  std::optional<offload::Side> Side;
  MemoryWatch Watch;

  const CodeSettings &settings() const { return Invocations.front().Settings; }
  bool isVulkan() const { return Opts.Environment.isVulkan(); }
  bool writesSPIRV() const {
    return !To.isAMDGPU() && !Opts.EmitLLVM && Opts.Goal != Stage::FrontEnd &&
           Opts.Goal != Stage::Interface && !IsHost && !stopsAtIR();
  }
  bool isPassOfProgram() const { return !PassName.empty(); }
  bool usesOwnHeaders(const Input &In) const {
    return In.Language == "hip" && !Opts.NoGPUHeaders && Opts.ROCmPath.empty();
  }
  /// With -fgpu-rdc, all that follows the front end happens in the link.
  bool stopsAtIR() const {
    return ForRuntime && Opts.RelocatableDeviceCode &&
           Opts.Goal == Stage::Object;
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
};

struct File {
  std::string Path, Contents;
};

/// One run through a job's steps. When an error lacks its line, the job is run
/// a second time with lines tracked, only to find it.
struct Attempt {
  Attempt(Job &J, bool TrackLines);

  /// For -save-temps.
  void save(llvm::StringRef Suffix, llvm::StringRef Contents,
            const Input *Of = nullptr);
  void save(llvm::StringRef Suffix, const llvm::Module &M);
  bool failed() const { return FrontEndFailed || Diags.hasErrors(); }
  /// Reports a failure. Returns true if there was none.
  bool check(llvm::Error E);

  Job &J;
  const bool TrackLines;
  /// Let the source use the OpenCL features that the target lacks.
  bool ShowAllFeatures = false;
  DiagnosticList Diags;
  /// Clang prints its own diagnostics.
  bool FrontEndFailed = false;
  std::vector<std::string> Read;

  llvm::LLVMContext Context;
};

/// One input as IR, or all of them linked.
struct Unit {
  std::unique_ptr<llvm::Module> Module;
  std::optional<KernelInterface> Interface;
  /// AMDGPU objects that have no IR.
  std::vector<llvm::MemoryBufferRef> Objects;
};

/// Each returns false, or nothing, after printing an error.
bool prepare(Job &J);
std::optional<Invocation> createInvocation(const Job &J, const Input &In);
/// The linker's command, for the arguments of a Clang that would run it.
std::optional<std::vector<std::string>>
planLink(llvm::ArrayRef<std::string> Arguments);
std::optional<Product> runFrontEndOnly(const Job &J);
bool writeFiles(llvm::ArrayRef<File> Files);

void showStep(llvm::StringRef Step, llvm::ArrayRef<std::string> Arguments);
/// Claims the files that compiling \p In writes beside the job's output, and
/// protects those that only Clang reads.
llvm::Error guardSideFiles(const Job &J, const Input &In,
                           const Invocation &How);
/// The dependency file and the compilation database, if the flags ask for them.
std::vector<File> sideFilesOf(const Job &J, llvm::ArrayRef<std::string> Read);
std::vector<llvm::StringRef>
missingFeatures(const spirv::TargetEnvironment &Target);
/// Defines the macros of OpenCL's version, extensions and features.
void showTargetToSource(clang::CompilerInstance &Clang, const Target &To,
                        const spirv::TargetEnvironment &Environment);
Unit compileSource(Attempt &A, const Input &In, const Invocation &How);
/// Returns true if it printed an error, which -Werror can make of a warning.
bool printDiagnostics(const Job &J, const DiagnosticList &List);
bool printDisagreements(const Job &J,
                        llvm::ArrayRef<offload::Disagreement> Found);
std::string dataLayoutOf(const Invocation &How);

/// The target that an input was compiled for, if it says.
std::optional<Target> targetOf(const Input &In);
Unit loadUnit(Attempt &A, const Input &In);
Unit linkInputs(Attempt &A);
/// Returns the symbols that the program's objects define.
llvm::StringSet<> checkObjects(Attempt &A, const Unit &Program);
/// Stores the interface in the IR, where loadUnit finds it.
void attachInterface(Unit &U);
/// The interface as it is embedded, or nothing. Frees it if the job is done
/// with it.
std::string packInterface(const Job &J, Unit &U);
std::string toBitcode(const llvm::Module &M);

void optimize(Attempt &A, llvm::Module &M, llvm::TargetMachine *Machine);
/// Runs one of gpucc's passes that need no analysis.
void runPass(Attempt &A, llvm::Module &M, llvm::StringRef Name);

/// Each does nothing to a module that is not HIP. The second gives the
/// manifest.
void linkHIPLibrary(Attempt &A, llvm::Module &M,
                    const llvm::TargetMachine *Machine);
std::optional<offload::Manifest> lowerHIP(Attempt &A, llvm::Module &M);

/// Each may free the program's IR.
std::string emitLLVM(Attempt &A, Unit &Program);
std::string emitSPIRV(Attempt &A, Unit &Program);
std::string emitVulkan(Attempt &A, Unit &Program);
std::string emitAMDGPU(Attempt &A, Unit &Program);
std::string finishSPIRV(Attempt &A, spirv::Module M);
/// Reports a symbol that is still undefined, unless a later link may define it.
/// Returns true in that case.
bool checkImport(Attempt &A, const llvm::GlobalValue &Symbol);

/// Runs the steps, and prints their diagnostics.
std::optional<Product> runJob(Job &J);

} // namespace gpucc

#endif
