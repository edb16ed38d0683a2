// A launch's range, and the values of its specialisation constants.

#ifndef GPUCC_LIB_DEVICE_VULKAN_GRID_H
#define GPUCC_LIB_DEVICE_VULKAN_GRID_H

#include "API.h"

namespace gpucc::vulkan {

struct Grid {
  std::array<uint32_t, 3> Local = {1, 1, 1}, Groups = {1, 1, 1};
  /// By id.
  std::map<uint32_t, std::string> Constants;
};

/// Throws a LaunchError if the device cannot do what is asked.
Grid planGrid(const VkPhysicalDeviceLimits &Limits,
              const KernelInterface &Interface, const FunctionInterface &Kernel,
              const opencl::Launch &What);

uint32_t samplerState(const opencl::Argument &Sampler);

} // namespace gpucc::vulkan

#endif
