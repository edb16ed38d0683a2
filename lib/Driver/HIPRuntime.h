// The runtime that a HIP program is linked with.

#ifndef GPUCC_LIB_DRIVER_HIPRUNTIME_H
#define GPUCC_LIB_DRIVER_HIPRUNTIME_H

#include "gpucc/Driver/Options.h"

namespace gpucc {

/// The linker's flags for the runtime that can launch code for \p Devices.
llvm::Expected<std::vector<std::string>>
runtimeFlags(const Options &Opts, llvm::ArrayRef<TargetID> Devices);

/// Adds advice to a failure of the linker that an object of gpucc 0.1 causes.
llvm::Error explainOldObjects(llvm::Error Failure);

} // namespace gpucc

#endif
