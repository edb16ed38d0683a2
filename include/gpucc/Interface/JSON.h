// The stored form of a KernelInterface. docs/interface.md describes it.

#ifndef GPUCC_INTERFACE_JSON_H
#define GPUCC_INTERFACE_JSON_H

#include "gpucc/Interface/KernelInterface.h"
#include <map>

namespace gpucc {

inline constexpr unsigned InterfaceVersion = 1;

/// What a kernel takes of an AMD GPU, from the code object's own metadata.
struct KernelResources {
  uint64_t ScratchBytes = 0;
  uint64_t LocalBytes = 0;
  uint64_t VGPRs = 0;
  uint64_t SGPRs = 0;
  uint64_t SpilledVGPRs = 0, SpilledSGPRs = 0;
  uint64_t MaxWorkGroupSize = 0, WaveSize = 0;
  /// The waves of it that a SIMD can hold, and of any kernel. Zero for a
  /// processor that gpucc does not know.
  uint64_t Occupancy = 0, MaxOccupancy = 0;
};
/// By the kernel's symbol.
using ResourceMap = std::map<std::string, KernelResources>;

/// The form that is embedded in modules: one line of ASCII, with nothing that
/// can be derived.
std::string toCompactJSON(const KernelInterface &Interface);

/// The form for people and scripts, which adds derived fields.
std::string toJSON(const KernelInterface &Interface,
                   const ResourceMap &Resources);

/// Reads either form. What it accepts is safe to walk: every type exists, none
/// contains itself, and members lie within their record.
Result<KernelInterface> interfaceFromJSON(std::string_view Text);

} // namespace gpucc

#endif
