// Shared virtual memory, in few of OpenCL's allocations however many HIP has.
//
// A kernel that follows pointers has to be told of every allocation, and each
// launch then takes a driver time for all of them. So once there are many,
// small ones are slots of a slab, and each new slab doubles the room.

#ifndef GPUCC_RUNTIME_OPENCL_SLABS_H
#define GPUCC_RUNTIME_OPENCL_SLABS_H

#include "Context.h"

namespace gpucc::hip::cl {

/// One of OpenCL's allocations. Devices do not share one, because a driver
/// moves it as a whole.
class Slab {
public:
  Slab(char *Base, size_t Size) : Base(Base), Size(Size) {}
  Slab(const Slab &) = delete;
  Slab &operator=(const Slab &) = delete;
  ~Slab();

  /// For copies of rectangles. There is only one, because commands on buffers
  /// that overlap are undefined. Only a thread that submits may ask.
  cl_mem buffer();

  char *const Base;

private:
  const size_t Size;
  cl_mem Buffer = nullptr;
};

/// Null if the driver refuses.
std::unique_ptr<Memory> allocateSlot(size_t Size, cl_svm_mem_flags Flags,
                                     const Device &Owner);
Slab &slabOf(const Memory &M);

/// The slabs that have a reachable slot. None is freed while this exists.
struct ReachableSlabs {
  /// Differs from that of every earlier list, and from zero.
  uint64_t Version;
  std::vector<void *> Bases;
  std::vector<std::shared_ptr<Slab>> Kept;
};
std::shared_ptr<const ReachableSlabs> reachableSlabs();

} // namespace gpucc::hip::cl

#endif
