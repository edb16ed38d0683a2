// The formats of images that OpenCL and Vulkan have in common.

#ifndef GPUCC_LIB_DEVICE_VULKAN_FORMATS_H
#define GPUCC_LIB_DEVICE_VULKAN_FORMATS_H

#include "gpucc/Device/VulkanAPI.h"

namespace gpucc::vulkan {

struct Format {
  cl_image_format OpenCL;
  VkFormat Vulkan;
  const char *Name;
};

const std::vector<Format> &formats();
/// Null if Vulkan lacks it.
const Format *formatOf(const opencl::Argument &Image);

} // namespace gpucc::vulkan

#endif
