// An array is device memory with a format and a shape. Its rows have no gaps.

#ifndef GPUCC_RUNTIME_ARRAY_H
#define GPUCC_RUNTIME_ARRAY_H

#include "Allocations.h"

namespace gpucc::hip {

/// Coordinates are floats, which tell no more texels apart.
inline constexpr int MaxTexels = 1 << 24;

struct Array {
  hipChannelFormatDesc Format;
  /// In texels. A dimension that it lacks is zero.
  hipExtent Extent;
  unsigned Flags;
  AllocationRef Texels;

  hipPitchedPtr rows() const;
};

std::shared_ptr<Array> arrayOf(hipArray_const_t Handle);

/// Both fail for a format that a texture cannot have.
unsigned channelsOf(const hipChannelFormatDesc &Format);
size_t texelBytes(const hipChannelFormatDesc &Format);

} // namespace gpucc::hip

#endif
