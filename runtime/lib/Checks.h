// The runtime's side of -fsanitize=address. gpucc/Offload/Checks.h has the form
// of the buffer.

#ifndef GPUCC_RUNTIME_CHECKS_H
#define GPUCC_RUNTIME_CHECKS_H

#include "Allocations.h"
#include "Operation.h"

namespace gpucc::hip {

/// For one launch, with the allocations as they are now.
AllocationRef makeChecks(const Launch &L, Device &D);

/// Ends the program with status 1, as a sanitizer does, if the finished launch
/// of \p K has left a fault in \p Checks.
void stopAtFault(const Allocation &Checks, const Kernel &K);

} // namespace gpucc::hip

#endif
