// Runs one kernel of a SPIR-V module on an OpenCL device.

#ifndef GPUCC_DEVICE_LAUNCH_H
#define GPUCC_DEVICE_LAUNCH_H

#include "gpucc/Device/OpenCL.h"
#include <array>
#include <map>
#include <optional>

namespace gpucc::opencl {

struct Argument {
  enum { Value, Buffer, Local, Image, Sampler } Kind = Value;
  std::string Name;
  /// The value or the contents. A launch replaces them if ReadBack is set.
  std::string Bytes;
  bool ReadBack = false;
  size_t LocalBytes = 0;
  /// The earlier argument whose buffer this one shares.
  std::optional<size_t> SameAs;

  cl_mem_object_type ImageType = 0;
  cl_image_format ImageFormat = {};
  /// Width, height, and depth; an array's length is its last dimension.
  std::array<size_t, 3> Extent = {1, 1, 1};

  bool NormalizedCoordinates = false;
  cl_addressing_mode Addressing = CL_ADDRESS_CLAMP_TO_EDGE;
  cl_filter_mode Filter = CL_FILTER_NEAREST;
};

struct Launch {
  std::string Module, Kernel, BuildOptions;
  std::vector<Argument> Arguments;
  /// Local is empty if the runtime is to choose.
  std::vector<size_t> Global, Local;
  std::map<cl_uint, std::string> SpecializationConstants;
  /// Empty for no global offset.
  std::vector<size_t> Offset;
  /// The time is that of the fastest run.
  unsigned Repeats = 1;
  /// A shader's variables, as the last launch has left them. Empty at first.
  std::string Variables;
};

/// Returns the kernel's time, in seconds.
Result<double> run(const Device &On, Launch &What);

} // namespace gpucc::opencl

#endif
