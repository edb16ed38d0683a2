// Memory, and the table that tells which allocation an address lies in.

#ifndef GPUCC_RUNTIME_ALLOCATIONS_H
#define GPUCC_RUNTIME_ALLOCATIONS_H

#include "Platform.h"
#include <algorithm>
#include <cstdlib>

namespace gpucc::hip {

struct Command;

enum class MemoryKind {
  Device,
  /// Shared with the devices where they can, and otherwise the host's own.
  Pinned,
  /// Shared with the devices.
  Managed,
  /// The program's own memory.
  Registered,
};

class Allocation {
public:
  static constexpr size_t DefaultAlignment = 256;

  Allocation(MemoryKind Kind, size_t Size, Device &Owner,
             size_t Alignment = DefaultAlignment);
  /// Stands for memory that the program has registered.
  Allocation(void *Start, size_t Size, Device &Owner);
  Allocation(const Allocation &) = delete;
  Allocation &operator=(const Allocation &) = delete;
  ~Allocation();

  bool isVisibleToHost() const { return Kind != MemoryKind::Device; }
  bool isVisibleToKernels() const {
    return Storage || platform().SharesEverything;
  }
  /// Null unless the back end has allocated or adopted it.
  Memory *memory() const { return Storage.get(); }
  void requireVisibleToKernels() const;
  bool hasTwoAddresses() const { return OnDevice != Start; }
  /// \p Address may be the host's or the device's.
  size_t offsetOf(const void *Address) const {
    return std::min(uintptr_t(Address) - uintptr_t(Start),
                    uintptr_t(Address) - uintptr_t(OnDevice));
  }

  /// These take effect at once, outside any stream.
  void read(size_t Offset, void *To, size_t Bytes) const;
  void write(size_t Offset, const void *From, size_t Bytes);

  const MemoryKind Kind;
  Device &Owner;
  char *Start = nullptr;
  /// The start, for a kernel. It differs only for pinned and registered memory.
  char *OnDevice = nullptr;
  const size_t Size;
  unsigned Flags = 0;
  /// It holds a module's variables, so the program cannot free it.
  bool BelongsToModule = false;

private:
  void copy(void *To, const void *From, size_t Bytes) const;

  std::unique_ptr<Memory> Storage;
  /// In its place, for pinned memory that cannot be shared.
  std::unique_ptr<char, void (*)(void *)> OnHost{nullptr, free};
};

using AllocationRef = std::shared_ptr<Allocation>;

/// Enters \p A in the table, under both its addresses. Fails only for
/// registered memory that overlaps another entry.
bool publish(const AllocationRef &A);
/// False if another thread has been first.
bool withdraw(const Allocation &A);
/// Withdraws the device memory that the program has allocated on \p D.
void withdrawAll(const Device &D);

/// The allocation that \p Address lies in, or null.
AllocationRef findAllocation(const void *Address);
/// The same, but it fails if the range starts in one and runs past its end.
AllocationRef findRange(const void *Address, size_t Bytes);

struct MemoryRange {
  char *Start;
  size_t Size;
};
/// Of all the entries, in the order of the addresses that kernels use.
std::vector<MemoryRange> rangesOnDevice();

/// Whether any entry has two addresses.
bool anyHasTwoAddresses();

uint64_t freeBytes(const Device &D);

/// Keeps \p Object until \p C has finished.
void releaseAfter(const Command &C, std::shared_ptr<void> Object);
void releaseFinished();

/// The sum or product, or hipErrorInvalidValue if it overflows.
size_t checkedAdd(size_t A, size_t B);
size_t checkedMultiply(size_t A, size_t B);

} // namespace gpucc::hip

#endif
