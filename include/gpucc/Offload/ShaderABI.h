// How the HIP runtime launches a kernel that is a Vulkan shader.
//
// Such a shader has no descriptor. Its pointers are device addresses, and its
// arguments are one block of bytes: the declared ones at the offsets of the
// interface, and then the hidden ones where the manifest says.

#ifndef GPUCC_OFFLOAD_SHADERABI_H
#define GPUCC_OFFLOAD_SHADERABI_H

#include <cstdint>

namespace gpucc::offload {

/// As many bytes as every device has.
struct PushConstants {
  /// A grid that is beyond the device's limit takes several dispatches. This is
  /// the first block of the one at hand.
  uint32_t FirstBlock[3];
  uint32_t GridSize[3];
  /// The block of arguments if it fits, and otherwise its address, which is a
  /// multiple of 256.
  char Arguments[104];
};

inline bool fitsInPushConstants(uint64_t ArgumentBytes) {
  return ArgumentBytes <= sizeof(PushConstants::Arguments);
}

/// The ids of the specialisation constants, which all have 32 bits.
enum ShaderConstant : uint32_t {
  /// Three of them. With hardware warps they are the block's threads, 1 and 1.
  /// Otherwise they are the block's size.
  WorkGroupSize = 0,
  /// Three of them, for blockDim.
  BlockSize = 3,
  /// At least 1, and with the manifest's padding.
  DynamicSharedBytes = 6,
  /// 1 if each warp is a full sub-group, and 0 if warps are to be built from
  /// shared memory.
  HardwareWarps = 7,
  /// As ConstantKind::FusedWidths.
  FusedWidths = 8,
  ShaderConstantCount
};

/// The top byte of a pointer to shared or private memory. No device address may
/// have it, and none that is extended from fewer bits does.
inline constexpr uint64_t LogicalPointerTag = 0x40;

} // namespace gpucc::offload

#endif
