// The Vulkan objects of one launch, which are destroyed together.

#ifndef GPUCC_LIB_DEVICE_VULKAN_OBJECTS_H
#define GPUCC_LIB_DEVICE_VULKAN_OBJECTS_H

#include "gpucc/Device/VulkanAPI.h"
#include <functional>
#include <stdexcept>

namespace gpucc::vulkan {

/// Ends a launch. It does not leave this library.
struct LaunchError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// In memory that the host has mapped.
struct Buffer {
  VkBuffer Handle = VK_NULL_HANDLE;
  char *Bytes = nullptr;
};

struct Image {
  VkImage Handle = VK_NULL_HANDLE;
  VkImageView View = VK_NULL_HANDLE;
  /// Its pixels go to and come from here.
  Buffer Staging;
  VkBufferImageCopy Region = {};
};

class Objects {
public:
  explicit Objects(Connection &Driver) : Driver(Driver), VK(Driver.VK) {}
  Objects(const Objects &) = delete;
  Objects &operator=(const Objects &) = delete;
  ~Objects();

  /// Also fails if a validation layer has complained.
  void check(VkResult Status, const std::string &Action);

  template <typename Handle, typename Info>
  Handle create(VkResult (*Create)(VkDevice, const Info *,
                                   const VkAllocationCallbacks *, Handle *),
                void (*Destroy)(VkDevice, Handle,
                                const VkAllocationCallbacks *),
                const Info &Description, const std::string &What) {
    Handle Made = VK_NULL_HANDLE;
    VkResult Status = Create(Driver.Handle, &Description, nullptr, &Made);
    own(Made, Destroy);
    check(Status, "create " + What);
    return Made;
  }
  template <typename Handle>
  void own(Handle Made,
           void (*Destroy)(VkDevice, Handle, const VkAllocationCallbacks *)) {
    Releases.emplace_back(
        [Destroy, Made, On = Driver.Handle] { Destroy(On, Made, nullptr); });
  }

  Buffer buffer(std::string_view Contents, VkBufferUsageFlags Usage);
  VkBufferView texelView(const Buffer &Texels, const opencl::Argument &A,
                         VkFormatFeatureFlags Use);
  Image image(const opencl::Argument &A, VkImageUsageFlags Usage);
  /// \p State is made of SamplerBits.
  VkSampler sampler(uint32_t State);

private:
  VkDeviceMemory allocate(const VkMemoryRequirements &Needs,
                          VkMemoryPropertyFlags Required);

  Connection &Driver;
  API &VK;
  std::vector<std::function<void()>> Releases;
};

} // namespace gpucc::vulkan

#endif
