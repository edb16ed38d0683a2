// Clang's offload bundle: the device code of one file, for several targets.

#ifndef GPUCC_OFFLOAD_BUNDLE_H
#define GPUCC_OFFLOAD_BUNDLE_H

#include "gpucc/Interface/Result.h"
#include <string_view>
#include <vector>

namespace gpucc::offload {

inline constexpr char ShaderId[] = "hip-spirv-unknown-vulkan--generic";
/// The kernels that have warp operations, for an OpenCL device's sub-groups.
inline constexpr char SubGroupsId[] = "hip-spirv-unknown-opencl--subgroups";

struct BundleEntry {
  /// As in "hipv4-amdgcn-amd-amdhsa--gfx90a" or "hip-spirv64----generic".
  std::string Id;
  std::string_view Contents;

  bool isHost() const { return Id.rfind("host-", 0) == 0; }
  bool isSPIRV() const { return Id.find("-spirv64-") != std::string::npos; }
  bool isForSubGroups() const { return Id == SubGroupsId; }
  bool isShader() const { return Id == ShaderId; }
};

bool isBundle(std::string_view Bytes);

/// The entries refer to \p Bytes.
Result<std::vector<BundleEntry>> readBundle(std::string_view Bytes);

/// For a bundle in memory whose size only its own header tells.
std::string_view bundleAt(const void *Start);

std::string writeBundle(const std::vector<BundleEntry> &Entries);

} // namespace gpucc::offload

#endif
