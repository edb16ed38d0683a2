// Reads device code: finds the SPIR-V in a bundle, and what gpucc has stored in
// the SPIR-V.

#ifndef GPUCC_RUNTIME_IMAGE_H
#define GPUCC_RUNTIME_IMAGE_H

#include "gpucc/Device/Profile.h"
#include "gpucc/Interface/KernelInterface.h"
#include "gpucc/Offload/Manifest.h"

namespace gpucc::hip {

struct Image {
  std::vector<uint32_t> Words;
  std::vector<uint32_t> Capabilities;
  KernelInterface Interface;
  offload::Manifest Manifest;

  /// What the module needs and the device lacks, as a phrase; empty if nothing.
  std::string missingFrom(const DeviceProfile &Device) const;
};

/// \p Bytes are a bundle or a SPIR-V module.
Image readImage(std::string_view Bytes);

/// The extent of the bundle or SPIR-V module that starts at \p Start.
std::string_view imageAt(const void *Start);

} // namespace gpucc::hip

#endif
