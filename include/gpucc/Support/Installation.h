// Finds the files that come with gpucc, relative to the running program. The
// build folder has the same layout as an installation.

#ifndef GPUCC_SUPPORT_INSTALLATION_H
#define GPUCC_SUPPORT_INSTALLATION_H

#include "llvm/ADT/Twine.h"
#include <string>

namespace gpucc {

/// \p Relative starts at the prefix, as in "share/gpucc/devicelib".
std::string installedPath(const llvm::Twine &Relative);

} // namespace gpucc

#endif
