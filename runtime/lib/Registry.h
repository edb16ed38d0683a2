// The kernels and variables of the program's own files, by their addresses on
// the host. Constructors that Clang generates enter them.

#ifndef GPUCC_RUNTIME_REGISTRY_H
#define GPUCC_RUNTIME_REGISTRY_H

#include "Module.h"
#include <functional>

namespace gpucc::hip {

SymbolRef registeredKernel(const void *HostAddress);
MemoryRange registeredVariable(const void *HostAddress, Device &D);
void resetRegisteredVariables(Device &D);

/// Calls \p Visit with each file's bundle.
void forEachRegisteredBundle(
    const std::function<void(std::string_view)> &Visit);

/// The handle of the module API for a kernel.
SymbolRef kernelOf(hipFunction_t Handle);

} // namespace gpucc::hip

#endif
