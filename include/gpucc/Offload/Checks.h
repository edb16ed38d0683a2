// The buffer of a kernel that checks its accesses, for -fsanitize=address.
//
// It starts with an AccessFault, which the host clears and the first faulty
// work-item fills. Then come 64-bit words that say how large things are. In a
// HIP program those are the size of the dynamic shared memory, the number of
// allocations, and the address and size of each, in order of address. Otherwise
// there is one for each argument.

#ifndef GPUCC_OFFLOAD_CHECKS_H
#define GPUCC_OFFLOAD_CHECKS_H

#include "gpucc/Interface/KernelInterface.h"

namespace gpucc::offload {

struct AccessFault {
  /// Positions in the AccessChecks, from 1. The first is zero for no fault.
  uint32_t Access, Object;
  /// HIP's threadIdx or OpenCL's global id, and the group's.
  uint32_t Item[3], Group[3];
  uint64_t Bytes;
  int64_t Offset;
  uint64_t Size;
};

std::string startOfChecks(const std::vector<uint64_t> &Sizes);

/// Empty if \p Buffer, as a launch of \p Kernel has left it, has no fault.
std::string describeFault(const AccessChecks &Checks,
                          const FunctionInterface &Kernel,
                          std::string_view Buffer);

} // namespace gpucc::offload

#endif
