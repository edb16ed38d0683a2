// Which extensions and features of OpenCL C a target has. Features.def is the
// table.

#ifndef GPUCC_SPIRV_FEATURES_H
#define GPUCC_SPIRV_FEATURES_H

#include "gpucc/Offload/Manifest.h"
#include "gpucc/SPIRV/Environment.h"

namespace gpucc::spirv {

struct Feature {
  enum class OnAMDGPU { Yes, No, Images, Mipmaps, Clang };

  llvm::StringRef Macro;
  unsigned Release;
  llvm::StringRef OpenCLNeeds, VulkanNeeds;
  OnAMDGPU AMDGPU;

  bool isIn(const TargetEnvironment &Target) const;
};

/// One for each macro.
llvm::ArrayRef<Feature> features();
bool hasFeature(const TargetEnvironment &Target, llvm::StringRef Macro);
bool meets(const TargetEnvironment &Target, const FeatureNeed &Need);

/// What a module for OpenCL needs, and not every device has.
std::vector<offload::Requirement> optionalFeaturesOf(const Module &M);

} // namespace gpucc::spirv

#endif
