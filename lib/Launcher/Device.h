// Chooses a device, checks that the module suits it, and launches the kernel.

#ifndef GPUCC_LIB_LAUNCHER_DEVICE_H
#define GPUCC_LIB_LAUNCHER_DEVICE_H

#include "gpucc/Launcher/Launcher.h"

namespace gpucc {

/// \p Wanted is part of the device's name. The interface adds to \p Options.
llvm::Expected<Timing> runOnOpenCL(const std::string &Wanted,
                                   const spirv::Module &M, BuildOptions Options,
                                   const KernelInterface &Interface,
                                   const FunctionInterface &Kernel,
                                   opencl::Launch &What);
/// The launch also has to suit the profile that the user has \p Named.
llvm::Expected<Timing> runOnVulkan(const std::string &Wanted,
                                   const spirv::Module &M,
                                   const std::optional<DeviceProfile> &Named,
                                   const KernelInterface &Interface,
                                   const FunctionInterface &Kernel,
                                   opencl::Launch &What);

} // namespace gpucc

#endif
