// Works around the faults of OpenCL runtimes, for what gpucc itself launches.
// docs/limits.md lists each quirk, and test/Quirks has its reproducer.

#ifndef GPUCC_DEVICE_QUIRKS_H
#define GPUCC_DEVICE_QUIRKS_H

#include "gpucc/Device/OpenCL.h"
#include "gpucc/Interface/Words.h"
#include <set>

namespace gpucc::opencl {

/// To be called before a context is made for the device.
void setUpRuntime(const Device &D);

/// A SPIR-V module, as the device is to be given it.
words::Module adaptModule(const Device &D, words::Module Module);

/// Makes every private variable whose address is used appear once more, just
/// before its function returns.
void touchPrivateVariables(words::Module &Module);

/// Asks for every function that takes or gives a vector of three lanes to be
/// inlined.
void inlineThreeLaneFunctions(words::Module &Module);

/// Of a module whose warps are sub-groups of \p Width, the kernels that the
/// device gets wrong, or runs more slowly than with warps of shared memory.
std::set<std::string>
unfitForSubGroups(const Device &D, const words::Module &Module, unsigned Width);
std::set<std::string> kernelsWithShuffles(const words::Module &Module);
std::set<std::string> kernelsWithVectorHint(const words::Module &Module);

inline constexpr char SystemScope[] = "__opencl_c_atomic_scope_all_devices";

/// For a device without that feature: gives the atomics and fences that have
/// the system's scope the device's.
void narrowScopes(words::Module &Module);

} // namespace gpucc::opencl

#endif
