// The memory that one side of a copy, or a set, covers.

#ifndef GPUCC_RUNTIME_API_REGION_H
#define GPUCC_RUNTIME_API_REGION_H

#include "Allocations.h"
#include "Scheduler.h"

namespace gpucc::hip {

/// Whether a call returns only when its work is done.
enum class Mode { Sync, Async };

inline bool isEmpty(hipExtent E) { return !E.width || !E.height || !E.depth; }

/// Slices of rows of bytes. A plain range is one slice of one row.
struct Region {
  /// Fails unless it all lies in one allocation, or starts in none.
  Region(hipPitchedPtr Base, hipPos At, hipExtent Extent)
      : Extent(Extent), RowPitch(Base.pitch) {
    require(Base.ptr != nullptr, "the address is null");
    if (checkedAdd(At.x, Extent.width) > RowPitch)
      fail(hipErrorInvalidPitchValue,
           "a row of " + std::to_string(At.x + Extent.width) +
               " bytes is longer than the pitch of " +
               std::to_string(RowPitch));
    bool HasSlices = At.z || Extent.depth > 1;
    require(!HasSlices || checkedAdd(At.y, Extent.height) <= Base.ysize,
            "a slice has fewer rows than the extent");
    SlicePitch =
        checkedMultiply(RowPitch, HasSlices ? Base.ysize : Extent.height);
    size_t Skipped = offset(At.x, At.y, At.z);
    Span = offset(Extent.width, Extent.height - 1, Extent.depth - 1);
    Home = findRange(Base.ptr, checkedAdd(Skipped, Span));
    Start = static_cast<char *>(Base.ptr) + Skipped;
  }

  size_t offset(size_t X, size_t Y, size_t Z) const {
    return checkedAdd(checkedAdd(X, checkedMultiply(Y, RowPitch)),
                      checkedMultiply(Z, SlicePitch));
  }
  size_t rows() const { return Extent.height * Extent.depth; }
  char *row(size_t I) const {
    return Start + offset(0, I % Extent.height, I / Extent.height);
  }
  bool isContiguous() const { return Span == Extent.width * rows(); }

  hipExtent Extent;
  size_t RowPitch, SlicePitch;
  char *Start;
  /// From the first byte to the last.
  size_t Span;
  /// Null for pageable memory.
  AllocationRef Home;
};

/// A contiguous region of the host's memory, and what keeps it.
std::pair<Region, std::shared_ptr<void>> stagingFor(hipExtent E);

/// The regions have the same extent, and do not overlap.
Command enqueueCopy(Stream &S, const Region &To, const Region &From);

inline hipPitchedPtr pitched(const void *Start, size_t Pitch) {
  return {const_cast<void *>(Start), Pitch, Pitch, 0};
}

} // namespace gpucc::hip

#endif
