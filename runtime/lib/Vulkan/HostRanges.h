// Keeps the host's memory away from the addresses of the device's.
//
// HIP tells the two apart by address, but a device has an address space of its
// own. So the host's is reserved wherever the device has memory.

#ifndef GPUCC_RUNTIME_VULKAN_HOSTRANGES_H
#define GPUCC_RUNTIME_VULKAN_HOSTRANGES_H

#include <cstdint>
#include <vector>

namespace gpucc::hip::vk {

struct HostRange {
  uintptr_t Start, End;

  bool overlaps(const HostRange &Other) const {
    return Start < Other.End && Other.Start < End;
  }
  bool overlapsAny(const std::vector<HostRange> &Others) const;
};

inline char *pointerTo(uintptr_t Address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver gives an integer.
  return reinterpret_cast<char *>(Address);
}

uintptr_t pageBytes();

/// What the process can read or write now.
std::vector<HostRange> rangesInUse();

class Reservation {
public:
  Reservation() = default;
  Reservation(const Reservation &) = delete;
  Reservation &operator=(const Reservation &) = delete;
  ~Reservation();

  /// Makes sure that the host will have no memory in \p R. False if it has some
  /// there already.
  bool take(HostRange R);
  /// Whether exactly \p R is this object's, so that it can be mapped over.
  bool is(HostRange R) const;
  /// For when somebody else will unmap it.
  void release() { Pieces.clear(); }

private:
  /// Returns an errno, or zero.
  int map(HostRange R);

  std::vector<HostRange> Pieces;
};

} // namespace gpucc::hip::vk

#endif
