// What Files.cpp asks about the place that an output goes to.

#ifndef GPUCC_LIB_SUPPORT_FILEROLES_H
#define GPUCC_LIB_SUPPORT_FILEROLES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace gpucc {

/// Follows symbolic links, even to a file that does not exist yet.
std::string followLinks(llvm::StringRef Path);

/// Fails if writing \p Output would destroy an input.
llvm::Error checkNotInput(llvm::StringRef Output);

} // namespace gpucc

#endif
