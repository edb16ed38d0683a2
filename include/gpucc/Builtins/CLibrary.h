// The functions of C's library that OpenCL code reaches under C's names.

#ifndef GPUCC_BUILTINS_CLIBRARY_H
#define GPUCC_BUILTINS_CLIBRARY_H

namespace llvm {
class Module;
}

namespace gpucc {

/// C++ for OpenCL mangles printf, which the back ends know only by its name.
void unmanglePrintf(llvm::Module &M);

/// Clang compiles __builtin_cbrtf and its kin to calls of C's library, which no
/// device has. Those that are still undefined become calls of OpenCL's
/// built-ins.
void callBuiltinsForLibm(llvm::Module &M);

} // namespace gpucc

#endif
