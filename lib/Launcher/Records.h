// Checks the records of a .npy file against a kernel's struct.

#ifndef GPUCC_LIB_LAUNCHER_RECORDS_H
#define GPUCC_LIB_LAUNCHER_RECORDS_H

#include "gpucc/Interface/KernelInterface.h"
#include "gpucc/Launcher/NumPy.h"

namespace gpucc {

/// Fails at the first member of \p Record that would not get a field of its own
/// type, or that would get the field which is named after another member.
/// \p Fields have to be as large as \p Record.
llvm::Error checkRecord(const KernelInterface &Interface, TypeId Record,
                        llvm::ArrayRef<NumPyField> Fields);

} // namespace gpucc

#endif
