// The last argument of a kernel that checks its accesses.

#ifndef GPUCC_DEVICE_CHECKS_H
#define GPUCC_DEVICE_CHECKS_H

#include "gpucc/Device/Launch.h"
#include "gpucc/Interface/KernelInterface.h"

namespace gpucc {

/// Adds it to the declared ones, if \p Kernel takes it.
void addChecks(const FunctionInterface &Kernel, opencl::Launch &What);
/// Takes it off again after the launch, and fails if it has a fault.
Result<> takeChecks(const KernelInterface &Interface,
                    const FunctionInterface &Kernel, opencl::Launch &What);

} // namespace gpucc

#endif
