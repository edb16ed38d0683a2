// Allocations, as slices of few blocks. A driver is slow to give a block, and
// need not give more than 4,096.

#ifndef GPUCC_RUNTIME_VULKAN_POOLS_H
#define GPUCC_RUNTIME_VULKAN_POOLS_H

#include "Blocks.h"

namespace gpucc::hip::vk {

class Slice : public Memory {
public:
  /// Of the device address of one that is allocated.
  static constexpr uint64_t Alignment = 256;

  Slice(const Block &Home, uint64_t Offset, bool ForHost);
  Slice(const Slice &) = delete;
  Slice &operator=(const Slice &) = delete;

  /// A kernel can reach every block.
  void setReachable(bool) override {}
  void copy(void *To, const void *From, size_t Bytes) override;

  const Block &Home;
  const uint64_t Offset;
};

/// Null if there is no memory for it.
std::unique_ptr<Slice> allocateSlice(size_t Size, Use For);
/// The host's memory, for the runtime's own commands. Fails if there is none.
std::shared_ptr<Slice> scratchSlice(size_t Size);
/// Over the program's own bytes. Null if the driver refuses.
std::unique_ptr<Slice> adoptSlice(char *Start, size_t Size);

} // namespace gpucc::hip::vk

#endif
