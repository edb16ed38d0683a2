// How LLVM IR carries a kernel interface to the link.

#ifndef GPUCC_CODEGEN_INTERFACEMETADATA_H
#define GPUCC_CODEGEN_INTERFACEMETADATA_H

#include "gpucc/Interface/KernelInterface.h"

namespace llvm {
class Module;
}

namespace gpucc {

void attachInterface(llvm::Module &M, const KernelInterface &Interface);

/// Removes the interfaces, and returns them as JSON: one for each module that
/// has been linked into \p M.
std::vector<std::string> detachInterfaces(llvm::Module &M);

} // namespace gpucc

#endif
