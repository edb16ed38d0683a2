// Carries the kernel interface and the HIP manifest inside a SPIR-V module, in
// the way that gpucc/Interface/Embedded.h describes.

#ifndef GPUCC_SPIRV_EMBEDDEDINTERFACE_H
#define GPUCC_SPIRV_EMBEDDEDINTERFACE_H

#include "gpucc/Offload/Manifest.h"
#include "gpucc/SPIRV/Module.h"

namespace gpucc::spirv {

void embedInterface(Module &M, llvm::StringRef JSON);

/// First completes the manifest with what the module requires of a device.
void embedManifest(Module &M, offload::Manifest Manifest);

/// One document for each gpucc module that went into this one; other linkers
/// keep them all.
llvm::Expected<std::vector<std::string>> embeddedInterfaces(const Module &M);

} // namespace gpucc::spirv

#endif
