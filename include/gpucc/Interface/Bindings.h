// How a host gives a Vulkan shader its arguments. docs/vulkan.md is the manual.

#ifndef GPUCC_INTERFACE_BINDINGS_H
#define GPUCC_INTERFACE_BINDINGS_H

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace gpucc {

struct DescriptorSlot {
  uint32_t Set = 0, Binding = 0;

  bool operator<(const DescriptorSlot &Other) const {
    return std::tie(Set, Binding) < std::tie(Other.Set, Other.Binding);
  }
  /// As in "set 0, binding 2".
  std::string describe() const;
};

enum class ResourceKind {
  StorageBuffer,
  SampledImage,
  StorageImage,
  UniformTexelBuffer,
  StorageTexelBuffer,
  Sampler,
  PushConstant,
  /// Local memory, which a specialisation constant sizes.
  Workgroup,
};

/// Where one argument is.
struct Resource {
  ResourceKind Kind = ResourceKind::StorageBuffer;
  DescriptorSlot Slot;
  /// Of plain data, in its buffer or among the push constants.
  uint32_t Offset = 0;
  /// Of a sampler, the SamplerBits that the host has to add to its own.
  uint32_t SamplerBits = 0;
  /// The shader asks this image for its size at most. It cannot tell the type
  /// of the pixels then, and declares floats.
  bool IsSizeOnly = false;

  bool isDescriptor() const { return Kind < ResourceKind::PushConstant; }
  /// As in "storage-buffer at set 0, binding 2, offset 4".
  std::string describe() const;
};

/// What the host puts in a 32-bit specialisation constant.
enum class ConstantKind {
  // Of a dimension.
  WorkGroupSize,
  GlobalOffset,
  WorkDimensions,

  // Of the device.
  /// The sum of the widths, of 32 and 64, for which it rounds GLSL's Fma once.
  FusedWidths,

  // Of an argument.
  /// How many elements a pointer to local memory points to.
  LocalElements,
  /// Zero for a null pointer; otherwise one more than the position of the first
  /// argument that has the same buffer.
  BufferIdentity,
  /// A sampler's own CLK_ bits.
  SamplerState,
  ChannelOrder,
  ChannelType,
};

struct SpecializationConstant {
  uint32_t Id = 0;
  ConstantKind Kind = ConstantKind::WorkGroupSize;
  /// The dimension, or the position of the argument.
  uint32_t Index = 0;

  bool isOfArgument() const { return Kind >= ConstantKind::LocalElements; }
};

/// The parts of a sampler_t, with the values of OpenCL C's CLK_ constants.
enum SamplerBits : uint32_t {
  SamplerNormalized = 1,
  SamplerClampToEdge = 2,
  SamplerClamp = 4,
  SamplerRepeat = 6,
  SamplerMirror = 8,
  SamplerAddressing = 14,
  SamplerNearest = 16,
  SamplerLinear = 32,
  /// Not OpenCL's: Vulkan has one border colour for integer images, and one for
  /// the others.
  SamplerForIntegers = 64,
};

/// A sampler that the source spells out, and the host has to make.
struct ConstantSampler {
  DescriptorSlot Slot;
  uint32_t State = 0;

  /// In the words of gpucc run, as in "nearest,edge".
  std::string describeState() const;
};

enum class HiddenKind {
  /// The module's program-scope variables, which all its kernels share.
  Variables,
  /// A MessageBuffer, for printf.
  Messages,
};

/// A storage buffer that is no argument.
struct HiddenBuffer {
  HiddenKind Kind = HiddenKind::Variables;
  DescriptorSlot Slot;
};

} // namespace gpucc

#endif
