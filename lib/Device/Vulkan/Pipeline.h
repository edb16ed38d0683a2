// A kernel's pipeline and its layout, which follow from the interface alone.

#ifndef GPUCC_LIB_DEVICE_VULKAN_PIPELINE_H
#define GPUCC_LIB_DEVICE_VULKAN_PIPELINE_H

#include "Grid.h"
#include "Objects.h"

namespace gpucc::vulkan {

struct Pipeline {
  std::map<DescriptorSlot, VkDescriptorType> Descriptors;
  std::vector<VkDescriptorSetLayout> SetLayouts;
  VkPipelineLayout Layout = VK_NULL_HANDLE;
  VkPipeline Handle = VK_NULL_HANDLE;
  Grid Range;
};

/// Opens the device and builds the pipeline for a launch. \p Own gets its
/// objects. Throws a LaunchError if the device cannot do what is asked.
Pipeline makePipeline(const Device &On, Objects &Own, const FittedModule &Code,
                      const KernelInterface &Interface,
                      const FunctionInterface &Kernel,
                      const opencl::Launch &What);

} // namespace gpucc::vulkan

#endif
