// A launch's range, its sub-groups, and the values of its specialisation
// constants.

#ifndef GPUCC_LIB_DEVICE_VULKAN_GRID_H
#define GPUCC_LIB_DEVICE_VULKAN_GRID_H

#include "gpucc/Device/VulkanAPI.h"

namespace gpucc::vulkan {

struct Grid {
  std::array<uint32_t, 3> Local = {1, 1, 1}, Groups = {1, 1, 1};
  SubGroups Lanes;
  /// By id.
  std::map<uint32_t, std::string> Constants;

  uint64_t items() const { return uint64_t(Local[0]) * Local[1] * Local[2]; }
};

/// Throws a LaunchError if the device cannot do what is asked.
Grid planGrid(const Device &On, const FittedModule &Code,
              const KernelInterface &Interface, const FunctionInterface &Kernel,
              const opencl::Launch &What);

uint32_t samplerState(const opencl::Argument &Sampler);

} // namespace gpucc::vulkan

#endif
