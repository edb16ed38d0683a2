// The Vulkan back end's one device.

#ifndef GPUCC_RUNTIME_VULKAN_CONTEXT_H
#define GPUCC_RUNTIME_VULKAN_CONTEXT_H

#include "Platform.h"
#include "gpucc/Device/VulkanAPI.h"

namespace gpucc::hip::vk {

// clang-format off
#define GPUCC_RUNTIME_VULKAN_FUNCTIONS(X)                                      \
  X(AllocateCommandBuffers) X(AllocateMemory) X(BeginCommandBuffer)            \
  X(BindBufferMemory) X(CmdBindPipeline) X(CmdCopyBuffer) X(CmdDispatch)       \
  X(CmdFillBuffer) X(CmdPipelineBarrier) X(CmdPushConstants)                   \
  X(CmdResetQueryPool) X(CmdWriteTimestamp) X(CreateBuffer)                    \
  X(CreateCommandPool) X(CreateComputePipelines) X(CreatePipelineLayout)       \
  X(CreateQueryPool) X(CreateSemaphore) X(CreateShaderModule) X(DestroyBuffer) \
  X(DestroyPipeline) X(DestroyShaderModule) X(EndCommandBuffer) X(FreeMemory)  \
  X(GetBufferDeviceAddress) X(GetBufferMemoryRequirements)                     \
  X(GetQueryPoolResults) X(GetSemaphoreCounterValue) X(MapMemory)              \
  X(QueueSubmit) X(WaitSemaphores)
/// These are null without their extensions.
#define GPUCC_RUNTIME_VULKAN_OPTIONAL(X)                                       \
  X(GetMemoryHostPointerPropertiesEXT) X(MapMemory2KHR)
// clang-format on

struct API {
#define GPUCC_DECLARE(Name) PFN_vk##Name Name = nullptr;
  GPUCC_RUNTIME_VULKAN_FUNCTIONS(GPUCC_DECLARE)
  GPUCC_RUNTIME_VULKAN_OPTIONAL(GPUCC_DECLARE)
#undef GPUCC_DECLARE
};

/// This and the context are filled in when the back end is opened.
extern API VK;

struct Context : vulkan::Device {
  VkDevice Handle = nullptr;
  /// Every kernel has this one: push constants, and nothing else.
  VkPipelineLayout Layout = VK_NULL_HANDLE;

  const VkPhysicalDeviceLimits &limits() const {
    return Driver->Properties.limits;
  }
};

Context &context();

[[noreturn]] void failInDriver(VkResult Code, const char *Action);

/// \p Action completes "the driver could not".
inline void check(VkResult Code, const char *Action) {
  if (Code != VK_SUCCESS)
    failInDriver(Code, Action);
}

/// \p Step is a power of two.
inline uint64_t roundUp(uint64_t Value, uint64_t Step) {
  return (Value + Step - 1) & -Step;
}

} // namespace gpucc::hip::vk

#endif
