// What an AMD GPU and its device libraries offer, and the gaps between them.

#ifndef GPUCC_AMDGPU_BUILTINS_H
#define GPUCC_AMDGPU_BUILTINS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
}

namespace gpucc {
class DiagnosticList;
}

namespace gpucc::amdgpu {

enum class ImageSupport { None, Plain, Mipmaps };
ImageSupport imageSupportOf(llvm::StringRef Processor);

/// Reports the calls of image functions that \p Processor cannot run. Has to
/// come before the device libraries, which define them for every processor.
void checkImages(llvm::Module &M, llvm::StringRef Processor,
                 DiagnosticList &Diags);

/// Replaces the mathematical intrinsics that the back end lacks, or has only in
/// an inexact form, by calls of the device libraries. Without \p HasLibraries,
/// the inexact ones stay.
void lowerMath(llvm::Module &M, bool HasLibraries);

/// The libraries have the C11 atomics only for generic pointers, so the other
/// overloads are sent to those.
void useGenericAtomics(llvm::Module &M);

/// Reports, each at its line, what the back end would stop at.
void checkSupport(llvm::Module &M, DiagnosticList &Diags);

} // namespace gpucc::amdgpu

#endif
