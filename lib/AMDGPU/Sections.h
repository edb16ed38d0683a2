// The sections that gpucc adds to an AMDGPU object.

#ifndef GPUCC_LIB_AMDGPU_SECTIONS_H
#define GPUCC_LIB_AMDGPU_SECTIONS_H

#include "llvm/ADT/StringRef.h"

namespace gpucc::amdgpu {

inline constexpr llvm::StringLiteral InterfaceSection = ".gpucc.interface";
inline constexpr llvm::StringLiteral BitcodeSection = ".gpucc.bitcode";

} // namespace gpucc::amdgpu

#endif
