// Takes from a library of LLVM bitcode what a module lacks.

#ifndef GPUCC_SUPPORT_BITCODELIBRARY_H
#define GPUCC_SUPPORT_BITCODELIBRARY_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace gpucc {

/// Defines the symbols that \p M only declares, and whatever those use, as
/// internal ones. \p Adopt sees each new function.
llvm::Error
linkLibrary(llvm::Module &M, llvm::StringRef Path,
            llvm::function_ref<void(llvm::Function &)> Adopt = nullptr);

} // namespace gpucc

#endif
