// Vulkan's functions, and what gpucc keeps of one physical device. Whoever
// includes this links to gpucc-vulkan-headers.

#ifndef GPUCC_DEVICE_VULKANAPI_H
#define GPUCC_DEVICE_VULKANAPI_H

#include "gpucc/Device/Vulkan.h"
#include <functional>
#include <mutex>
#include <utility>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

namespace gpucc::vulkan {

// clang-format off
#define GPUCC_VULKAN_FUNCTIONS(X)                                              \
  X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory)        \
  X(BeginCommandBuffer) X(BindBufferMemory) X(BindImageMemory)                 \
  X(CmdBindDescriptorSets) X(CmdBindPipeline) X(CmdCopyBufferToImage)          \
  X(CmdCopyImageToBuffer) X(CmdDispatch) X(CmdPipelineBarrier)                 \
  X(CmdPushConstants) X(CmdResetQueryPool) X(CmdWriteTimestamp)                \
  X(CreateBuffer) X(CreateBufferView) X(CreateCommandPool)                     \
  X(CreateComputePipelines) X(CreateDescriptorPool)                            \
  X(CreateDescriptorSetLayout) X(CreateDevice) X(CreateImage)                  \
  X(CreateImageView) X(CreatePipelineLayout) X(CreateQueryPool)                \
  X(CreateSampler) X(CreateShaderModule)                                       \
  X(DestroyBuffer) X(DestroyBufferView) X(DestroyCommandPool)                  \
  X(DestroyDescriptorPool) X(DestroyDescriptorSetLayout) X(DestroyDevice)      \
  X(DestroyImage) X(DestroyImageView) X(DestroyPipeline)                       \
  X(DestroyPipelineLayout) X(DestroyQueryPool) X(DestroySampler)               \
  X(DestroyShaderModule) X(EndCommandBuffer)                                   \
  X(EnumerateDeviceExtensionProperties) X(EnumeratePhysicalDevices)            \
  X(FreeMemory) X(GetBufferMemoryRequirements) X(GetDeviceQueue)               \
  X(GetDeviceProcAddr)                                                         \
  X(GetImageMemoryRequirements) X(GetPhysicalDeviceFeatures2)                  \
  X(GetPhysicalDeviceFormatProperties)                                         \
  X(GetPhysicalDeviceImageFormatProperties)                                    \
  X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties)          \
  X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceQueueFamilyProperties)    \
  X(GetQueryPoolResults) X(MapMemory) X(QueueSubmit) X(QueueWaitIdle)          \
  X(UpdateDescriptorSets)
// clang-format on

struct API {
#define GPUCC_DECLARE(Name) PFN_vk##Name Name = nullptr;
  GPUCC_VULKAN_FUNCTIONS(GPUCC_DECLARE)
#undef GPUCC_DECLARE

  VkInstance Instance = nullptr;
  /// What the validation layers, if the user has turned them on, have found.
  std::string Complaints;
  /// If this is set, it gets them instead, on any thread.
  void (*OnComplaint)(const std::string &Message) = nullptr;
};

/// The release in which an extension became part of Vulkan, if it has not.
inline constexpr unsigned NeverCore = 999;

/// A physical device, and from its first launch on a logical one.
struct Connection {
  Connection(API &VK, VkPhysicalDevice Physical) : VK(VK), Physical(Physical) {}
  Connection(const Connection &) = delete;
  Connection &operator=(const Connection &) = delete;
  ~Connection();

  /// Fills in what the device offers.
  DeviceProfile query();
  /// Also of extensions that a profile does not list.
  bool offers(std::string_view Extension) const;
  /// Fills in one structure of properties.
  template <typename T> void ask(T &Part) const {
    VkPhysicalDeviceProperties2 Head = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &Part};
    VK.GetPhysicalDeviceProperties2(Physical, &Head);
  }
  /// Makes a logical device with those of \p Wanted that \p Offered has, and
  /// with nothing else. It replaces one that has other things enabled.
  VkResult open(const DeviceProfile &Offered,
                const DeviceProfile::Names &Wanted);

  API &VK;
  VkPhysicalDevice Physical;
  VkPhysicalDeviceProperties Properties = {};
  std::vector<VkExtensionProperties> Extensions;
  /// A compute pipeline can ask for a size of sub-group.
  bool ChoosesSubGroupSize = false;
  std::once_flag Probed;
  uint32_t FusedWidths = 0;

  DeviceProfile::Names Enabled;
  VkDevice Handle = nullptr;
  VkQueue Queue = nullptr;
  uint32_t QueueFamily = 0;
  /// Zero if the queue has no timestamps.
  uint32_t TimestampBits = 0;
};

/// Calls one of Vulkan's enumerations twice: for the count, then for the items.
template <typename T, typename Function, typename... Arguments>
std::vector<T> enumerate(Function Query, Arguments... First) {
  uint32_t Count = 0;
  Query(First..., &Count, nullptr);
  std::vector<T> Items(Count);
  Query(First..., &Count, Items.data());
  Items.resize(Count);
  return Items;
}

template <typename Head, typename Link> void chain(Head &First, Link &Next) {
  Next.pNext = std::exchange(First.pNext, &Next);
}

/// As findDevices, but quicker: it may leave out a driver for CPUs, which takes
/// long to load.
Result<std::vector<Device>> findGPUs(const std::string &Text);

std::string errorName(VkResult Code);

} // namespace gpucc::vulkan

#endif
