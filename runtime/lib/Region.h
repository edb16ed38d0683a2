// The memory that one side of a copy, or a set, covers.

#ifndef GPUCC_RUNTIME_REGION_H
#define GPUCC_RUNTIME_REGION_H

#include "Allocations.h"

namespace gpucc::hip {

inline bool isEmpty(hipExtent E) { return !E.width || !E.height || !E.depth; }

/// Slices of rows of bytes. A plain range is one slice of one row.
struct Region {
  /// Fails unless it all lies in one allocation, or starts in none.
  Region(hipPitchedPtr Base, hipPos At, hipExtent Extent);

  size_t offset(size_t X, size_t Y, size_t Z) const {
    return checkedAdd(checkedAdd(X, checkedMultiply(Y, RowPitch)),
                      checkedMultiply(Z, SlicePitch));
  }
  size_t rows() const { return Extent.height * Extent.depth; }
  char *row(size_t I) const {
    return Start + offset(0, I % Extent.height, I / Extent.height);
  }
  bool isContiguous() const { return Span == Extent.width * rows(); }
  bool overlaps(const Region &Other) const {
    return uintptr_t(Start) < uintptr_t(Other.Start) + Other.Span &&
           uintptr_t(Other.Start) < uintptr_t(Start) + Span;
  }

  hipExtent Extent;
  size_t RowPitch, SlicePitch;
  /// The host's address, of memory that has two.
  char *Start;
  /// From the first byte to the last.
  size_t Span;
  /// Null for pageable memory.
  AllocationRef Home;
  /// Set if the memory is the region's own.
  std::shared_ptr<char[]> Staging;
};

/// A new, contiguous region of the host's memory.
Region stagingFor(hipExtent E);

inline hipPitchedPtr pitched(const void *Start, size_t Pitch) {
  return {const_cast<void *>(Start), Pitch, Pitch, 0};
}

} // namespace gpucc::hip

#endif
