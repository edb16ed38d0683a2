// The flags that shape a shader's interface.

#ifndef GPUCC_VULKAN_OPTIONS_H
#define GPUCC_VULKAN_OPTIONS_H

#include "gpucc/SPIRV/Environment.h"

namespace gpucc::vulkan {

/// Where the arguments go that are plain data: scalars, vectors and structs.
enum class PlainData { Separate, Buffer, PushConstants };

struct Options {
  PlainData Arguments = PlainData::Separate;
  bool ClspvReflection = false;
  bool GlobalOffset = false;

  /// Returns false if \p Flag is not one of these. Its value is judged by
  /// check().
  bool take(llvm::StringRef Flag);
  /// Whether the flags, the environment and the device profile go together.
  llvm::Error check(const spirv::TargetEnvironment &Target) const;

private:
  std::string LastFlag, Fault;
};

} // namespace gpucc::vulkan

#endif
