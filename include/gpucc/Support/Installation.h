// Finds the files that come with gpucc.

#ifndef GPUCC_SUPPORT_INSTALLATION_H
#define GPUCC_SUPPORT_INSTALLATION_H

#include "gpucc/Prefix/Prefix.h"
#include "llvm/ADT/Twine.h"

namespace gpucc {

/// \p Relative starts at the prefix, as in "share/gpucc/devicelib".
std::string installedPath(const llvm::Twine &Relative);

} // namespace gpucc

#endif
