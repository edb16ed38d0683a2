// Chooses a device, checks that the module suits it, and launches the kernel.

#ifndef GPUCC_LIB_COMMANDS_RUN_DEVICE_H
#define GPUCC_LIB_COMMANDS_RUN_DEVICE_H

#include "gpucc/Device/Launch.h"
#include "gpucc/Device/Profile.h"
#include "gpucc/Interface/KernelInterface.h"
#include "gpucc/SPIRV/Module.h"

namespace gpucc {

struct Timing {
  std::string Device;
  double Seconds;
};

/// \p Wanted is part of the device's name.
llvm::Expected<Timing> runOnOpenCL(const std::string &Wanted,
                                   const spirv::Module &M, BuildOptions Options,
                                   const KernelInterface &Interface,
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
