// The optional features that a shader of gpucc's or its launch can need.

#ifndef GPUCC_LIB_DEVICE_VULKAN_FEATURES_H
#define GPUCC_LIB_DEVICE_VULKAN_FEATURES_H

#include "gpucc/Device/VulkanAPI.h"

namespace gpucc::vulkan {

/// Vulkan's structures of features, as a chain of those that a device knows.
class Features {
public:
  /// \p Knows says whether the device has an extension, which became part of
  /// Vulkan in the release that it is given.
  explicit Features(const std::function<bool(const char *Extension,
                                             unsigned Release)> &Knows);
  Features(const Features &) = delete;
  Features &operator=(const Features &) = delete;

  VkPhysicalDeviceFeatures2 *head() { return &Core; }

  /// By Vulkan's names. Each starts as false.
  std::map<std::string_view, VkBool32 *> Flags;

private:
  VkPhysicalDeviceFeatures2 Core = {};
#define GROUP(Short, Struct, Type, Extension, Release) Struct Short = {};
#include "gpucc/Interface/VulkanFeatures.def"
};

/// A profile of a device of Vulkan 1.\p Minor, without its properties. \p Ask
/// sets the features that the device has.
DeviceProfile describe(const std::string &Name, unsigned Minor,
                       const std::function<bool(const char *Extension)> &Offers,
                       const std::function<void(Features &)> &Ask);

} // namespace gpucc::vulkan

#endif
