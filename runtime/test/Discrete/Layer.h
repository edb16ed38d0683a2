// A Vulkan layer that makes lavapipe behave as a discrete GPU does.
//
// The device's memory cannot be mapped, and the device has an address space of
// its own: the layer shifts the addresses that it gives out, and has shaders
// shift them back. So a host that follows a device address crashes, and so does
// a kernel that follows the host's.
//
//   DISCRETE_ADDRESSES=high    addresses with the top bits set, as AMD's have
//   DISCRETE_ADDRESSES=tagged  addresses that a kernel takes for shared memory
//   DISCRETE_TAKEN=BYTES       the host has memory at the first device
//   addresses DISCRETE_MEMORY=BYTES      the device has only so much memory to
//   spare DISCRETE_GROUPS=COUNT      the limit on work-groups along an axis
//   DISCRETE_HIDE="NAME..."    extensions and features that the device lacks
//   DISCRETE_FAIL="CALL N CODE"  from its Nth time on, the call gives that
//   result DISCRETE_UUID=HEX          the device's identity
//   DISCRETE_NO_BARRIERS=1     barriers are dropped
//   DISCRETE_TRACE=1           allocations, pipelines and submissions are
//   printed DISCRETE_SAVE=FILE         each shader is written there, as it was
//   given

#ifndef GPUCC_RUNTIME_TEST_DISCRETE_LAYER_H
#define GPUCC_RUNTIME_TEST_DISCRETE_LAYER_H

#include "gpucc/Interface/Words.h"
#include <string>

#define VK_NO_PROTOTYPES
#include <vulkan/vk_layer.h>

namespace discrete {

// clang-format off
#define DISCRETE_INSTANCE_FUNCTIONS(X)                                         \
  X(CreateDevice) X(EnumerateDeviceExtensionProperties)                        \
  X(GetPhysicalDeviceFeatures2) X(GetPhysicalDeviceMemoryProperties)           \
  X(GetPhysicalDeviceMemoryProperties2) X(GetPhysicalDeviceProperties)         \
  X(GetPhysicalDeviceProperties2)
#define DISCRETE_DEVICE_FUNCTIONS(X)                                           \
  X(AllocateMemory) X(CmdPipelineBarrier) X(CreateComputePipelines)            \
  X(CreateBuffer)                                                              \
  X(CreateShaderModule) X(FreeMemory) X(GetBufferDeviceAddress)                \
  X(GetBufferMemoryRequirements) X(GetDeviceProcAddr)                          \
  X(GetMemoryHostPointerPropertiesEXT)                                         \
  X(MapMemory) X(MapMemory2KHR) X(QueueSubmit) X(WaitSemaphores)
// clang-format on

/// The layer's own functions, and those of the one below it.
#define DISCRETE_OWN(Name) std::remove_pointer_t<PFN_vk##Name> Name;
DISCRETE_INSTANCE_FUNCTIONS(DISCRETE_OWN)
DISCRETE_DEVICE_FUNCTIONS(DISCRETE_OWN)
struct Functions {
#define DISCRETE_NEXT(Name) PFN_vk##Name Name;
  DISCRETE_INSTANCE_FUNCTIONS(DISCRETE_NEXT)
  DISCRETE_DEVICE_FUNCTIONS(DISCRETE_NEXT)
};
extern Functions Next;

/// Of each heap, and of the largest allocation.
inline constexpr uint64_t HeapBytes = uint64_t(8) << 30;

std::string option(const char *Name);
uint64_t number(const char *Name, uint64_t Otherwise);
void trace(const std::string &Event);
/// What DISCRETE_FAIL has this call give.
VkResult fault(const std::string &Call);
[[noreturn]] void refuse(const char *Misuse);

/// A device address, less the address in this process of the same byte.
uint64_t addressShift();
gpucc::words::Module withShiftedAddresses(const gpucc::words::Module &Shader);

/// The structure of that type in a chain, or null.
template <typename T> T *find(const void *Chain, VkStructureType Type) {
  auto *Link = static_cast<VkBaseOutStructure *>(const_cast<void *>(Chain));
  while (Link && Link->sType != Type)
    Link = Link->pNext;
  return reinterpret_cast<T *>(Link);
}

} // namespace discrete

#endif
