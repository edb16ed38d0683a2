// Finds the installation that this code is part of, wherever it has been moved.
// The build folder has the same layout. No LLVM: the HIP runtime uses this too.
//
// What gpucc takes from its toolchain is in lib/gpucc, as links or as copies.
// cmake/Toolchain.cmake lists it.

#ifndef GPUCC_PREFIX_PREFIX_H
#define GPUCC_PREFIX_PREFIX_H

#include <string>

namespace gpucc {

/// The folder above the program or library that this is linked into.
const std::string &installPrefix();

/// \p Name is an entry of lib/gpucc.
inline std::string toolchainPath(const char *Name) {
  return installPrefix() + "/lib/gpucc/" + Name;
}

} // namespace gpucc

#endif
