// What the HIP runtime has to know about a SPIR-V module, beyond its kernel
// interface. docs/hip.md describes the stored form.
//
// The module has no program-scope variables. They all lie in one block, which
// the runtime allocates for each device and passes to the kernels.

#ifndef GPUCC_OFFLOAD_MANIFEST_H
#define GPUCC_OFFLOAD_MANIFEST_H

#include "gpucc/Interface/Result.h"
#include <string_view>
#include <vector>

namespace gpucc::offload {

inline constexpr unsigned ManifestVersion = 1;

/// A module carries its manifest as it does its interface, in OpString pieces
/// of the form "<Prefix><number>/<count> <text>".
inline constexpr char ManifestPrefix[] = "gpucc.manifest ";

struct Kernel {
  std::string Symbol;
  /// Hidden arguments follow the declared ones, in this order. The first is a
  /// local pointer to the dynamic shared memory, the second a global pointer
  /// to the block of variables, and the third one to a MessageBuffer.
  bool TakesSharedMemory = false, TakesVariables = false, TakesMessages = false;
  /// From __launch_bounds__; zero if there is none.
  uint32_t MaxBlockSize = 0;
  /// The __shared__ variables of the source.
  uint64_t SharedBytes = 0;
  /// Shared memory that the compiler has added, for warp operations.
  uint64_t ScratchBytes = 0;
  /// It may use a pointer that is not itself an argument, so every allocation
  /// has to be made known to OpenCL.
  bool FollowsPointers = false;
  /// The kernel skips up to so many bytes of its dynamic shared memory, to
  /// align the rest. The stored form leaves out a zero.
  uint64_t PaddingBytes = 0;
};

struct Variable {
  std::string Symbol;
  uint64_t Offset = 0, Size = 0;
};

/// A part of the block that does not start as zero.
struct InitialBytes {
  uint64_t Offset = 0;
  std::string Bytes;
};

struct Manifest {
  std::vector<Kernel> Kernels;
  /// Only those that a host can name.
  std::vector<Variable> Variables;
  uint64_t BlockSize = 0, BlockAlign = 1;
  std::vector<InitialBytes> Initial;
  /// The block's address is added to the 64-bit word at each of these offsets.
  std::vector<uint64_t> Relocations;
};

std::string toJSON(const Manifest &M);
/// In what it accepts, every range lies within the block.
Result<Manifest> manifestFromJSON(std::string_view Text);

} // namespace gpucc::offload

#endif
