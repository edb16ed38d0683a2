// What the HIP runtime has to know about a SPIR-V module, beyond its kernel
// interface. docs/hip.md describes the stored form.
//
// The module has no program-scope variables. They all lie in one block, which
// the runtime allocates for each device and passes to the kernels.

#ifndef GPUCC_OFFLOAD_MANIFEST_H
#define GPUCC_OFFLOAD_MANIFEST_H

#include "gpucc/Interface/Embedded.h"

namespace gpucc::offload {

inline constexpr unsigned ManifestVersion = 2;
inline constexpr DocumentKind ManifestDocument = {"gpucc.manifest", "manifest"};

enum class HiddenArgument {
  /// A local pointer to the dynamic shared memory.
  SharedMemory,
  /// A global pointer to the block of variables.
  Variables,
  /// A global pointer to a MessageBuffer.
  Messages,
  /// A global pointer to the buffer of Checks.h.
  Checks,
};

struct Kernel {
  std::string Symbol;
  /// These follow the declared arguments.
  std::vector<HiddenArgument> Hidden;
  /// From __launch_bounds__; zero if there is none.
  uint32_t MaxBlockSize = 0;
  /// The __shared__ variables of the source.
  uint64_t SharedBytes = 0;
  /// Shared memory that the compiler has added, for warp operations.
  uint64_t ScratchBytes = 0;
  /// It may use a pointer that is not itself an argument, so every allocation
  /// has to be within its reach.
  bool FollowsPointers = false;
  /// The kernel skips up to so many bytes of its dynamic shared memory, to
  /// align the rest.
  uint64_t PaddingBytes = 0;

  /// It has a second form, in which each warp is a sub-group.
  bool HasHardwareWarps = false;
  /// Of a shader's block of arguments. Each hidden one but the shared memory
  /// has 8 bytes there, from HiddenOffset on.
  uint32_t ArgumentBytes = 0, HiddenOffset = 0;

  bool takes(HiddenArgument Argument) const;
};

/// Something optional that a device has to have.
struct Requirement {
  /// As in "double precision".
  std::string What;
  /// Any of these will do. They are named as in a device profile.
  std::vector<std::string> Features;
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
  /// The threads that the code takes for a warp.
  uint32_t WarpSize = 32;
  std::vector<Requirement> Requirements;
  /// Why the bundle has no shader beside this module, if it was to have one.
  std::string WhyNoShader;
};

std::string toJSON(const Manifest &M);
/// In what it accepts, every range lies within the block. Version 1 has no
/// requirements, and gets those of the capabilities that its \p Module
/// declares.
Result<Manifest> manifestFromJSON(std::string_view Text,
                                  const words::Module &Module = {});

} // namespace gpucc::offload

#endif
