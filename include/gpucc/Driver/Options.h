// The command line, as data.

#ifndef GPUCC_DRIVER_OPTIONS_H
#define GPUCC_DRIVER_OPTIONS_H

#include "gpucc/Interface/KernelInterface.h"
#include "gpucc/SPIRV/Environment.h"
#include "gpucc/Vulkan/Options.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace gpucc {

enum class Architecture { SPIRV32, SPIRV64, AMDGPU };

struct Target {
  Architecture Arch = Architecture::SPIRV64;
  /// For AMDGPU, a processor and its features: "gfx90a:xnack-".
  std::string Processor;

  bool isAMDGPU() const { return Arch == Architecture::AMDGPU; }
  llvm::StringRef triple() const;
  static std::optional<Architecture> parseTriple(llvm::StringRef Triple);
};

/// Where a compile stops.
enum class Stage {
  /// -E, -M and -fsyntax-only: Clang's front end does all that is asked.
  FrontEnd,
  /// -S
  Assembly,
  /// -c: imports and exports stay.
  Object,
  /// A finished module.
  Module,
  /// Only as far as is needed to describe the kernels.
  Interface,
};

struct InputName {
  std::string Path;
  /// From -x; empty if the file decides.
  std::string Language;
};

struct Options {
  std::vector<InputName> Inputs;
  std::string Output;
  Stage Goal = Stage::Module;
  bool EmitLLVM = false;

  /// Nothing if no flag names a target, and the inputs may.
  std::optional<Target> ExplicitTarget;
  spirv::TargetEnvironment Environment;
  /// Some flag has chosen or changed the environment.
  bool NamesEnvironment = false;
  std::string ProfilePath;
  vulkan::Options Vulkan;
  ABIMode ABI = ABIMode::Safe;
  bool LinkDeviceLibraries = true;
  std::string DeviceLibraryFolder;
  bool NoGPUHeaders = false;
  bool DeviceOnly = false;
  bool RelocatableDeviceCode = false;
  bool DebugInfo = false;

  bool Help = false;
  bool Version = false;
  bool Verbose = false;
  /// -###: show the steps, and run none.
  bool DryRun = false;

  /// Where -save-temps puts its files, if it is given.
  std::optional<std::string> TemporariesFolder;

  /// The flags that go to Clang as they are.
  std::vector<std::string> ClangFlags;
  std::vector<std::string> LLVMFlags;
  std::vector<std::string> LinkerFlags;
};

/// Replaces each `@file` by the arguments in it.
llvm::Expected<std::vector<std::string>>
expandResponseFiles(llvm::ArrayRef<const char *> Arguments);

/// Flags that gpucc does not know are left for Clang to judge.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<std::string> Arguments);

llvm::StringRef helpText();
std::string versionText();

} // namespace gpucc

#endif
