// AMD's target IDs: a processor and its features, as in "gfx90a:xnack-".

#ifndef GPUCC_LIB_DRIVER_TARGETID_H
#define GPUCC_LIB_DRIVER_TARGETID_H

#include "gpucc/Driver/Options.h"

namespace gpucc {

/// Gives the processor the one spelling by which a runtime finds its code.
/// Returns false if it is not known.
bool canonicalize(Target &T);

/// Fails if a runtime could not choose among these.
llvm::Error checkTogether(llvm::ArrayRef<Target> Targets);

} // namespace gpucc

#endif
