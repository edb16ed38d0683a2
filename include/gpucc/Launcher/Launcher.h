// Launches one kernel of a module, on OpenCL or on Vulkan as the module asks.
// It serves gpucc run and the C++ library.

#ifndef GPUCC_LAUNCHER_LAUNCHER_H
#define GPUCC_LAUNCHER_LAUNCHER_H

#include "gpucc/Device/Launch.h"
#include "gpucc/Device/Profile.h"
#include "gpucc/Interface/KernelInterface.h"
#include "gpucc/SPIRV/Module.h"

namespace gpucc {

/// Call this first. A driver may do anything with an invalid module.
llvm::Error checkLaunchable(const spirv::Module &M);

/// Without a name, the module has to have just one.
llvm::Expected<const FunctionInterface *>
chooseKernel(const KernelInterface &Interface,
             const std::optional<std::string> &Name);

struct LaunchSettings {
  /// Part of its name, or of its platform's.
  std::string Device;
  /// For OpenCL, beside those of the interface.
  BuildOptions Options;
  /// For Vulkan, a profile that the launch has to suit too.
  std::optional<DeviceProfile> Profile;
};

struct Timing {
  std::string Device;
  double Seconds;
};

/// \p What has the range and the declared arguments. It is a
/// failure if the kernel is seen to leave its buffers.
llvm::Expected<Timing> launch(const spirv::Module &M,
                              const KernelInterface &Interface,
                              const FunctionInterface &Kernel,
                              opencl::Launch &What, const LaunchSettings &How);

} // namespace gpucc

#endif
