// What one real device offers, and its stored form. docs/targets.md describes
// the JSON.

#ifndef GPUCC_DEVICE_PROFILE_H
#define GPUCC_DEVICE_PROFILE_H

#include "gpucc/Interface/Result.h"
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace gpucc {

inline constexpr unsigned ProfileVersion = 1;

/// Which widths of float can have a mode of their own, from the fewest.
enum class Independence { None, Only32Bit, All };
std::string_view nameOf(Independence Widths);

struct DeviceProfile {
  std::string Name, Platform;
  /// The version of OpenCL or Vulkan: 120 for 1.2.
  unsigned Release = 0;
  bool IsEmbedded = false;
  unsigned AddressBits = 64;
  /// The highest SPIR-V version is 1.<this>. Nothing if the device takes none.
  std::optional<unsigned> SPIRVMinor;
  uint64_t MaxArgumentBytes = 0;
  using Names = std::set<std::string, std::less<>>;
  /// The API's extensions, OpenCL C's feature macros or Vulkan's features, and
  /// SPIR-V's extensions.
  Names Extensions, Features, SPIRVExtensions;
  bool IsVulkan = false;
  /// Vulkan's, by their names there.
  std::map<std::string, uint64_t> Limits;
  Independence DenormIndependence = Independence::All,
               RoundingIndependence = Independence::All;
  /// The formats that a linear sampler can read. Nothing if that is not known.
  std::optional<Names> FilteredFormats;

  /// The feature of a Vulkan device that fusedWidths() has found to fuse.
  static std::string fusion(unsigned Bits) {
    return "fusedMultiplyAdd" + std::to_string(Bits);
  }

  bool has(std::string_view Macro) const {
    return Extensions.count(Macro) || Features.count(Macro) ||
           SPIRVExtensions.count(Macro);
  }
};

std::string toJSON(const std::vector<DeviceProfile> &Devices);

/// For each API, what all of a list's devices have in common.
struct CommonProfiles {
  std::optional<DeviceProfile> OpenCL, Vulkan;
};
/// Also reads Khronos's format of Vulkan profiles, and of those perhaps \p Only
/// the one of that name.
Result<CommonProfiles> profileFromJSON(std::string_view Text,
                                       const std::string &Only = "");

/// Takes from \p Common what \p Other, of the same API, lacks.
void keepCommon(DeviceProfile &Common, const DeviceProfile &Other);

namespace opencl {
struct Device;
DeviceProfile profileOf(const Device &D);
} // namespace opencl

} // namespace gpucc

#endif
