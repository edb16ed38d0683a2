// The command line, as data.

#ifndef GPUCC_DRIVER_OPTIONS_H
#define GPUCC_DRIVER_OPTIONS_H

#include "gpucc/Driver/TargetID.h"
#include "gpucc/Interface/KernelInterface.h"
#include "gpucc/SPIRV/Environment.h"
#include "gpucc/Vulkan/Options.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <string>
#include <vector>

namespace gpucc {

/// The folder that has ROCm's layout and gpucc's tools, below the prefix.
inline constexpr llvm::StringLiteral ROCmFolder = "lib/gpucc/rocm";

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
  /// From -x or -cl-std; empty if the file decides.
  std::string Language;
};

/// A flag such as -lm, whose place among the inputs matters.
struct LinkerInput {
  /// How many inputs come before it.
  size_t Position;
  std::vector<std::string> Spelling;
};

struct Options {
  std::vector<InputName> Inputs;
  std::string Output;
  /// From -MJ.
  std::string DatabasePath;
  /// A flag other than -o that gives an output's name, such as -MF.
  std::string NamingFlag;
  Stage Goal = Stage::Module;
  bool EmitLLVM = false;
  /// -M and -fsyntax-only
  bool WritesNoOutput = false;
  /// From -j; zero for one thread on each processor.
  unsigned Threads = 0;

  /// Nothing if no flag names a target, and the inputs may.
  std::optional<TargetID> ExplicitTarget;
  /// That one, and the others that a HIP program is to run on.
  std::vector<TargetID> OffloadTargets;
  /// As the flags give it. The targets that have one take theirs from this.
  spirv::TargetEnvironment Environment;
  /// Some flag has chosen or changed the environment.
  bool NamesEnvironment = false;
  std::string ProfilePath;
  /// A line of source that changes when the profile does.
  std::shared_ptr<llvm::MemoryBuffer> ProfileStamp;
  vulkan::Options Vulkan;
  ABIMode ABI = ABIMode::Safe;
  bool LinkDeviceLibraries = true;
  std::string DeviceLibraryFolder;
  bool DebugInfo = false;
  /// -fsanitize=address, unless it is only for the host.
  bool ChecksAccesses = false;

  std::string HostTriple;
  /// It is from --target.
  bool NamesHost = false;
  bool NoGPUHeaders = false;
  /// Where AMD's headers and runtime are, if they are to replace ours.
  std::string ROCmPath;
  bool DeviceOnly = false, HostOnly = false;
  /// Whether device code alone is bundled. By default, that of several is.
  std::optional<bool> Bundle;
  bool RelocatableDeviceCode = false;
  /// On SPIR-V.
  unsigned WarpSize = 32;
  /// --emit-static-lib
  bool StaticLibrary = false;
  bool LinkRuntime = true;
  /// -fuse-ld or --ld-path has named a linker other than lld.
  bool NamesLinker = false;
  std::vector<LinkerInput> LinkerInputs;
  std::vector<std::string> LibraryFolders;

  bool Help = false;
  bool Version = false;
  bool Verbose = false;
  /// -dumpversion, -print-search-dirs or the like, which Clang answers.
  bool HasQuestion = false;
  /// -###: show the steps, and run none.
  bool DryRun = false;

  /// Where -save-temps puts its files, if it is given.
  std::optional<std::string> TemporariesFolder;

  /// The flags that go to Clang as they are.
  std::vector<std::string> ClangFlags;
  std::vector<std::string> LLVMFlags;
  std::vector<std::string> LinkerFlags;

  std::vector<TargetID> offloadTargets() const {
    return OffloadTargets.empty() ? TargetID::defaultsForHIP(*this)
                                  : OffloadTargets;
  }
  /// No flag says what a HIP program is to run on.
  bool leavesDevicesOpen() const {
    return OffloadTargets.empty() && !NamesEnvironment;
  }
};

struct ProfileFile {
  std::string Path;
  /// Changes when the profiles do.
  uint64_t Hash;
  CommonProfiles Profiles;
};
/// \p Name is a file, `FILE#PROFILE`, or a profile that comes with gpucc.
llvm::Expected<ProfileFile> readProfileFile(llvm::StringRef Name);

/// Replaces each `@file` by the arguments in it.
llvm::Expected<std::vector<std::string>>
expandResponseFiles(llvm::ArrayRef<const char *> Arguments);

/// Flags that gpucc does not know are left for Clang to judge.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<std::string> Arguments);

/// What HIPCC_COMPILE_FLAGS_APPEND and its kin add to a command. They leave one
/// for OpenCL alone.
std::vector<std::string> hipccFlags(const Options &Opts);

/// For the errors that belong to no job. The parser sets it.
void colorPlainErrors(bool Enable);

llvm::StringRef helpText();
std::string versionText();

} // namespace gpucc

#endif
