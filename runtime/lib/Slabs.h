// Shared virtual memory, in few of OpenCL's allocations however many HIP has.
//
// A kernel that follows pointers has to be told of every allocation, and each
// launch then takes a driver time for all of them. So once there are many,
// small ones are slots of a slab, and each new slab doubles the room.

#ifndef GPUCC_RUNTIME_SLABS_H
#define GPUCC_RUNTIME_SLABS_H

#include "Platform.h"

namespace gpucc::hip {

/// Memory that is given back when the last copy of \c Bytes goes.
struct SharedMemory {
  /// Null if the driver has refused.
  std::shared_ptr<char> Bytes;
  /// The start of OpenCL's allocation.
  char *Base = nullptr;
};

/// Devices do not share a slab, because a driver moves it as a whole.
SharedMemory allocateShared(size_t Size, cl_svm_mem_flags Flags,
                            const Device &Owner);

} // namespace gpucc::hip

#endif
