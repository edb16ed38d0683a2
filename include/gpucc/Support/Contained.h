// Lets a library, which must not end its caller, abandon the one compile.

#ifndef GPUCC_SUPPORT_CONTAINED_H
#define GPUCC_SUPPORT_CONTAINED_H

#include "gpucc/Support/Transcript.h"

namespace gpucc {

/// Runs \p Work on a thread of its own, with its messages going to \p Log.
/// Returns false, after an error there, if it had to be abandoned. Its memory
/// is then lost. The process has its own signal handlers back when no call is
/// under way.
bool runContained(Transcript &Log, llvm::function_ref<void()> Work);

} // namespace gpucc

#endif
