// Finds the writes that a kernel makes just beyond its buffers.

#ifndef GPUCC_LIB_LAUNCHER_GUARDS_H
#define GPUCC_LIB_LAUNCHER_GUARDS_H

#include "gpucc/Device/Launch.h"
#include "llvm/Support/Error.h"

namespace gpucc {

/// Lengthens each buffer by bytes that no kernel is to change.
void addGuards(opencl::Launch &What);
/// Takes them off again, and fails for each buffer whose guard has changed.
llvm::Error checkGuards(opencl::Launch &What, llvm::StringRef Kernel);

} // namespace gpucc

#endif
