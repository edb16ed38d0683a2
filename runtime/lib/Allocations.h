// Memory, and the table that tells which allocation an address lies in.

#ifndef GPUCC_RUNTIME_ALLOCATIONS_H
#define GPUCC_RUNTIME_ALLOCATIONS_H

#include "Platform.h"

namespace gpucc::hip {

struct Command;

enum class MemoryKind {
  /// Coarse-grained SVM.
  Device,
  /// Fine-grained SVM, or the host's own memory where there is none.
  Pinned,
  /// Fine-grained SVM.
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
    return SVM || platform().sharesEverything();
  }
  void requireVisibleToKernels() const;
  size_t offsetOf(const void *Address) const {
    return uintptr_t(Address) - uintptr_t(Start);
  }

  /// These take effect at once, outside any stream.
  void read(size_t Offset, void *To, size_t Bytes) const;
  void write(size_t Offset, const void *From, size_t Bytes);

  const MemoryKind Kind;
  Device &Owner;
  char *Start = nullptr;
  const size_t Size;
  /// What OpenCL knows this by, if it does. It may lie before the start, and
  /// other allocations may share it.
  char *SVM = nullptr;
  unsigned Flags = 0;
  /// It holds a module's variables, so the program cannot free it.
  bool BelongsToModule = false;

private:
  void copy(void *To, const void *From, size_t Bytes) const;

  std::shared_ptr<char> Storage;
};

using AllocationRef = std::shared_ptr<Allocation>;

/// Enters \p A in the table. Fails only for registered memory that overlaps
/// another entry.
bool publish(const AllocationRef &A);
/// False if another thread has been first.
bool withdraw(const Allocation &A);
/// Withdraws the device memory that the program has allocated on \p D.
void withdrawAll(const Device &D);

/// The allocation that \p Address lies in, or null.
AllocationRef findAllocation(const void *Address);
/// The same, but it fails if the range starts in one and runs past its end.
AllocationRef findRange(const void *Address, size_t Bytes);

/// If the set of SVM allocations has changed since \p Version, updates that and
/// \p Pointers, and returns true.
bool refreshSVMPointers(uint64_t &Version, std::vector<void *> &Pointers);

uint64_t freeBytes(const Device &D);

/// Keeps \p Object until \p C has finished.
void releaseAfter(const Command &C, std::shared_ptr<void> Object);
void releaseFinished();

/// The sum or product, or hipErrorInvalidValue if it overflows.
size_t checkedAdd(size_t A, size_t B);
size_t checkedMultiply(size_t A, size_t B);

} // namespace gpucc::hip

#endif
