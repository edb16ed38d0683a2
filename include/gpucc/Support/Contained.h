// Lets a library, which must not end its caller, abandon the one compile.

#ifndef GPUCC_SUPPORT_CONTAINED_H
#define GPUCC_SUPPORT_CONTAINED_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>

namespace gpucc {

/// Runs \p Work on a thread of its own, and returns the message if it had to be
/// abandoned. Its memory is then lost. The process has its own signal handlers
/// back when no call is under way.
std::string runContained(llvm::function_ref<void()> Work);

} // namespace gpucc

#endif
