// Turns HIP's device code into what a target has. Each step is explained at the
// top of its own file, in lib/Transforms/HIP.

#ifndef GPUCC_TRANSFORMS_HIP_H
#define GPUCC_TRANSFORMS_HIP_H

#include "gpucc/Offload/Manifest.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"

namespace gpucc {
class DiagnosticList;
}

namespace gpucc::hip {

/// On a kernel, the first number of its __launch_bounds__.
inline constexpr llvm::StringLiteral MaxBlockSizeAttribute =
    "gpucc-max-block-size";

inline constexpr unsigned SPIRVWarpSize = 32;

/// The mark stays through bitcode files and linking.
void markModule(llvm::Module &M, bool NeedsRuntime);
bool isMarked(const llvm::Module &M);
bool needsRuntime(const llvm::Module &M);

/// Clang makes a kernel's global pointers generic by way of memory, which hides
/// their address space from the optimiser. This casts them.
void castKernelPointers(llvm::Module &M);

/// Adds the barriers that code written for warps in lock step leaves out. It
/// sees most before the optimiser has run.
void keepLockStep(llvm::Module &M, unsigned WarpSize);

/// With \p HasRuntime, sends printf and traps on SPIR-V to gpucc's HIP runtime.
/// Returns true if it changed anything.
bool callLibrary(llvm::Module &M, bool HasRuntime);

/// The path of the device library for the module's target.
std::string libraryFor(const llvm::Module &M);

/// Before the module is closed: keeps the addresses of a file's static
/// functions apart from those of namesakes in other files. \p Source is the
/// file's text.
void noteHome(llvm::Module &M, llvm::StringRef Source);

/// For a whole SPIR-V program, once the optimiser has found the targets that it
/// can. Returns true if it
/// changed anything, and may then have added calls to the library.
bool resolveIndirectCalls(llvm::Module &M);

/// For SPIR-V and the HIP runtime, among the optimiser's peepholes.
struct FoldGlobalIndexPass : llvm::PassInfoMixin<FoldGlobalIndexPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
};

/// For an optimised SPIR-V module: fuses the products and sums that may be.
void fuseMultiplyAdds(llvm::Module &M);

/// For a whole, optimised SPIR-V program: gives barriers and warps their
/// meaning.
void lowerCollectives(llvm::Module &M, DiagnosticList &Diags);

/// After that, for the HIP runtime: variables, dynamic shared memory and the
/// message buffer become hidden arguments.
offload::Manifest lowerForRuntime(llvm::Module &M, DiagnosticList &Diags);

/// After that, for any other host: reports what needs the HIP runtime.
void checkStandalone(llvm::Module &M, DiagnosticList &Diags);

} // namespace gpucc::hip

#endif
