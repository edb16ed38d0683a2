// The driver's allocations. Each has one buffer over all of it, and a device
// address that none of the host's other memory has.

#ifndef GPUCC_RUNTIME_VULKAN_BLOCKS_H
#define GPUCC_RUNTIME_VULKAN_BLOCKS_H

#include "Context.h"
#include "HostRanges.h"

namespace gpucc::hip::vk {

enum class Use {
  /// The device's own memory.
  Device,
  /// The host's, at another address than the device's.
  Host,
  /// The host's, at the same address.
  Unified,
};

struct Block {
  Block() = default;
  Block(const Block &) = delete;
  Block &operator=(const Block &) = delete;
  ~Block();

  HostRange range() const { return {Address, Address + Size}; }

  VkBuffer Buffer = VK_NULL_HANDLE;
  VkDeviceMemory Storage = VK_NULL_HANDLE;
  uint64_t Size = 0, Address = 0;
  /// Null unless the host can use it, at the speed of its own memory.
  char *Mapping = nullptr;
  Reservation OnHost;
  /// Pages that have been mapped for the driver to import.
  void *Backing = nullptr;
};

/// Null if there is no memory for it.
std::unique_ptr<Block> makeBlock(uint64_t Size, Use For);
/// Over the pages that these bytes lie in. Null if the driver refuses.
std::unique_ptr<Block> importBlock(char *Start, size_t Size);

/// Whether Use::Unified can be had. To be asked once, before any block is made.
bool findWayToUnify();

uint64_t maxBlockBytes();
uint64_t deviceMemoryOf(const vulkan::Connection &C);

inline bool isOutOfMemory(VkResult Code) {
  return Code == VK_ERROR_OUT_OF_DEVICE_MEMORY ||
         Code == VK_ERROR_OUT_OF_HOST_MEMORY ||
         Code == VK_ERROR_TOO_MANY_OBJECTS;
}

} // namespace gpucc::hip::vk

#endif
