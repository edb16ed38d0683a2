// Works around the faults of OpenCL runtimes, for what gpucc itself launches.
// docs/limits.md lists each quirk, and test/Quirks has its reproducer.

#ifndef GPUCC_DEVICE_QUIRKS_H
#define GPUCC_DEVICE_QUIRKS_H

#include "gpucc/Device/OpenCL.h"

namespace gpucc::opencl {

/// To be called before a context is made for the device.
void setUpRuntime(const Device &D);

/// A SPIR-V module, as the device is to be given it.
std::vector<uint32_t> adaptModule(const Device &D,
                                  std::vector<uint32_t> Module);

/// Makes every private variable whose address is used appear once more, just
/// before its function returns.
void touchPrivateVariables(std::vector<uint32_t> &Module);

} // namespace gpucc::opencl

#endif
