// Reads device code: finds the SPIR-V in a bundle, and what gpucc has stored in
// the SPIR-V.

#ifndef GPUCC_RUNTIME_IMAGE_H
#define GPUCC_RUNTIME_IMAGE_H

#include "gpucc/Device/Profile.h"
#include "gpucc/Interface/KernelInterface.h"
#include "gpucc/Offload/Bundle.h"
#include "gpucc/Offload/Manifest.h"
#include <memory>

namespace gpucc::hip {

/// The device code that a back end takes.
struct CodeFormat {
  bool IsShader;
  /// Says so, to end a message about other code.
  std::string Explanation;
};

struct Image {
  words::Module Words;
  KernelInterface Interface;
  offload::Manifest Manifest;
  /// From a bundle that has them: the kernels whose warps are sub-groups.
  std::shared_ptr<const Image> ForSubGroups;

  /// Fails, naming each thing that the module needs and the device lacks.
  void requireSupport(const DeviceProfile &Device) const;
};

/// \p Bytes are a bundle or a SPIR-V module.
Image readImage(std::string_view Bytes, const CodeFormat &Wanted);

/// The same for a bundle, without the interface. Nothing if it has no device
/// code at all.
std::optional<Image> readNeeds(std::string_view Bundle,
                               const CodeFormat &Wanted);

/// Whether a bundle has device code, but none of that format.
bool lacksEntry(std::string_view Bundle, const CodeFormat &Wanted);

/// The extent of the bundle or SPIR-V module that starts at \p Start.
std::string_view imageAt(const void *Start, const CodeFormat &Wanted);

} // namespace gpucc::hip

#endif
