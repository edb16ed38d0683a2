// HIP programs: a source has a pass for the host and one for each device.
//
//   Offload.cpp     the passes of one source, and their comparison
//   DeviceLink.cpp  the device code of objects compiled with -fgpu-rdc
//   HostLink.cpp    objects to a program
//
// The host's target embeds the devices' code.

#ifndef GPUCC_LIB_DRIVER_OFFLOAD_H
#define GPUCC_LIB_DRIVER_OFFLOAD_H

#include "Job.h"
#include "gpucc/Support/Workers.h"

namespace gpucc {

/// What one target's pass has made.
struct DeviceCode {
  TargetID For;
  std::string Bytes;
  std::map<std::string, std::string> Companions;
};

/// Compiles one source for the host and for every device. \p Output only gives
/// a dependency file its name.
std::optional<Product> compileOffloaded(const Options &Opts, const Input &In,
                                        llvm::StringRef Output,
                                        Workers &Threads,
                                        std::vector<File> &SideFiles);

std::string bundleOf(llvm::ArrayRef<DeviceCode> Devices);

/// With -fgpu-rdc, an object has each device's IR in a section of this name and
/// the target's, as Clang's objects do.
inline constexpr llvm::StringLiteral DeviceSectionPrefix =
    "__CLANG_OFFLOAD_BUNDLE__";

/// What the host's code calls the bundle that it registers.
inline constexpr llvm::StringLiteral BundleSymbol = "__hip_fatbin";

/// Links the IR in \p Objects, which may be archives. Gives an object that
/// holds the result, or an empty string if they have none.
std::optional<std::string>
linkDeviceCode(const Options &Opts,
               llvm::ArrayRef<llvm::MemoryBufferRef> Objects, Workers &Threads);

/// The finished device code in a bundle, or in a host's object or program.
llvm::Expected<std::vector<DeviceCode>> deviceCodeIn(const Input &In);

/// The devices that have finished code in \p Objects, which may be archives.
std::vector<TargetID> devicesIn(llvm::ArrayRef<llvm::MemoryBufferRef> Objects);

/// Prints what Clang would for Options::HasQuestion.
bool answerQuestion(const Options &Opts);

/// For -Wl,--version, by which a build system tells linkers apart.
bool showLinkerVersion(const Options &Opts);

/// Compiles the sources among \p Inputs, and writes the program.
bool buildProgram(const Options &Opts, llvm::ArrayRef<Input> Inputs,
                  Workers &Threads);

/// For Workers::runFiles().
std::vector<size_t> sizesOf(llvm::ArrayRef<Input> Inputs);

} // namespace gpucc

#endif
