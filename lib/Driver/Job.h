// One output, and the steps that make it.
//
//   FrontEnd.cpp   a source to IR, through Clang
//   Units.cpp      any other input to IR
//   Link.cpp       all inputs to one module
//   Optimize.cpp   LLVM's pipeline
//   Emit*.cpp      that module to the target's format

#ifndef GPUCC_LIB_DRIVER_JOB_H
#define GPUCC_LIB_DRIVER_JOB_H

#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/Driver/Driver.h"
#include "gpucc/SPIRV/Translator.h"
#include "gpucc/Support/Diagnostics.h"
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

  const CodeSettings &settings() const { return Invocations.front().Settings; }
  bool isVulkan() const { return Opts.Environment.isVulkan(); }
  bool writesSPIRV() const {
    return !To.isAMDGPU() && !Opts.EmitLLVM && Opts.Goal != Stage::FrontEnd &&
           Opts.Goal != Stage::Interface;
  }
  /// HIP without -fgpu-rdc, where a file cannot call into another.
  bool isSelfContainedHIP() const {
    return Inputs.front().isHIP() && !Opts.RelocatableDeviceCode;
  }
  /// Nothing will be linked to the output, so it has to define all it uses.
  bool isWholeProgram() const {
    return Opts.Goal == Stage::Module ||
           (Opts.Goal == Stage::Object && !Opts.EmitLLVM &&
            isSelfContainedHIP());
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
  /// Dependency files, which are written only if the job succeeds.
  std::vector<File> SideFiles;
  llvm::LLVMContext Context;
};

/// One input as IR, or all of them linked.
struct Unit {
  std::unique_ptr<llvm::Module> Module;
  std::optional<KernelInterface> Interface;
  /// AMDGPU objects from other compilers, which have no IR.
  std::vector<llvm::MemoryBufferRef> Objects;
};

/// Returns nothing after printing an error.
std::optional<Invocation> createInvocation(const Job &J, const Input &In);
bool runFrontEndOnly(const Job &J);
std::vector<llvm::StringRef>
missingFeatures(const spirv::TargetEnvironment &Target);
void hideMissingFeatures(clang::CompilerInstance &Clang,
                         const spirv::TargetEnvironment &Target);
Unit compileSource(Attempt &A, const Input &In, const Invocation &How);
/// Returns true if it printed an error, which -Werror can make of a warning.
bool printDiagnostics(const Job &J, const DiagnosticList &List);
std::string dataLayoutOf(const Invocation &How);

/// The target that an input was compiled for, if it says.
std::optional<Target> targetOf(const Input &In);
Unit loadUnit(Attempt &A, const Input &In);
Unit linkInputs(Attempt &A);
/// Stores the interface in the IR, where loadUnit finds it.
void attachInterface(Unit &U);
std::vector<std::string> detachInterfaces(llvm::Module &M);
std::string toBitcode(const llvm::Module &M);

void optimize(Attempt &A, llvm::Module &M, llvm::TargetMachine *Machine);
/// Runs one of gpucc's passes that need no analysis.
void runPass(Attempt &A, llvm::Module &M, llvm::StringRef Name);

std::string emitLLVM(Attempt &A, Unit &Program);
std::string emitSPIRV(Attempt &A, Unit &Program);
std::string emitVulkan(Attempt &A, Unit &Program);
std::string emitAMDGPU(Attempt &A, Unit &Program);
/// Reports a symbol that is still undefined, unless a later link may define it.
/// Returns true in that case.
bool checkImport(Attempt &A, const llvm::GlobalValue &Symbol);

/// Runs the steps, and prints their diagnostics.
std::optional<Product> runJob(Job &J, std::vector<File> &SideFiles);

} // namespace gpucc

#endif
