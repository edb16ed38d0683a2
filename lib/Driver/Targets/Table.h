// What the table of devices tells the driver, beyond the members of TargetID.

#ifndef GPUCC_LIB_DRIVER_TARGETS_TABLE_H
#define GPUCC_LIB_DRIVER_TARGETS_TABLE_H

#include "gpucc/Driver/TargetID.h"

namespace gpucc {

/// A module that cannot be read gets the usual one, which then reports it.
TargetID targetOfSPIRV(llvm::StringRef Bytes);

} // namespace gpucc

#endif
