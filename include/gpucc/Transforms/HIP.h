// What the passes for HIP's device code share. They are in lib/Transforms/HIP.

#ifndef GPUCC_TRANSFORMS_HIP_H
#define GPUCC_TRANSFORMS_HIP_H

#include "gpucc/Offload/Manifest.h"
#include "llvm/IR/Module.h"

namespace gpucc {
class DiagnosticList;
}

namespace gpucc::hip {

/// On a kernel, the first number of its __launch_bounds__.
inline constexpr llvm::StringLiteral MaxBlockSizeAttribute =
    "gpucc-max-block-size";

inline constexpr unsigned SPIRVWarpSize = 32;

/// A call of this is true where each warp is a full sub-group.
inline constexpr llvm::StringLiteral HardwareWarpsQuery =
    "__gpucc_has_hardware_warps";

/// A call of this gives the MessageBuffer.
inline constexpr llvm::StringLiteral MessagesQuery = "__gpucc_messages";

enum class WarpForm { Emulated, Hardware, Both };

/// The mark stays through bitcode files and linking.
void markModule(llvm::Module &M, bool NeedsRuntime, unsigned WarpSize);
bool isMarked(const llvm::Module &M);
bool needsRuntime(const llvm::Module &M);
/// On SPIR-V.
unsigned warpSizeOf(const llvm::Module &M);

/// The path of the device library for the module's target.
std::string libraryFor(const llvm::Module &M);

/// What the passes over one module are told, and what they find out.
struct Program {
  DiagnosticList &Diags;
  unsigned WarpSize = SPIRVWarpSize;
  /// The text of the source, if there is only one.
  llvm::StringRef Source;
  WarpForm Warps = WarpForm::Emulated;

  /// Indirect calls have become direct ones, which the optimiser has not seen.
  bool HasNewCalls = false;
  /// How many bytes may be skipped to align dynamic shared memory.
  uint64_t SharedPadding = 0;
  offload::Manifest Manifest;
};

} // namespace gpucc::hip

#endif
