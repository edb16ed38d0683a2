// What a texture or a surface object points to, on OpenCL and Vulkan. The
// runtime writes it, and devicelib/hip/spirv/Textures.cl reads it. Programs
// have that code in them, so fields can only be added at the end.

#ifndef GPUCC_OFFLOAD_TEXTURE_H
#define GPUCC_OFFLOAD_TEXTURE_H

#ifdef __cplusplus
namespace gpucc::offload {
#endif

// These have the values of HIP's own enumerations.
enum ChannelKind { SignedChannels, UnsignedChannels, FloatChannels };
enum AddressMode { WrapAround, ClampToEdge, Mirror, Border };

struct Texture {
  /// The device's address of the first texel.
  unsigned long Texels;
  unsigned long RowBytes, SliceBytes;
  /// In texels, and at least 1.
  int Size[3];
  unsigned Channels, ChannelBytes, Kind;
  unsigned Modes[3];
  unsigned IsLinear, NormalizesCoordinates, NormalizesValues;
};

#ifdef __cplusplus
} // namespace gpucc::offload
#endif

#endif
