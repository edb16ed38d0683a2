// Kernels to Vulkan's compute shaders. lib/Vulkan/Shader.h is the map.

#ifndef GPUCC_VULKAN_COMPILE_H
#define GPUCC_VULKAN_COMPILE_H

#include "gpucc/Interface/KernelInterface.h"
#include "gpucc/Offload/Manifest.h"
#include "gpucc/Vulkan/Options.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {
class PassRunner;
} // namespace gpucc

namespace gpucc::vulkan {

/// What the compile flags say about floating point.
struct MathOptions {
  bool FiniteOnly = false;
  bool FlushDenormals = false;
  bool CorrectlyRoundedDivideSqrt = false;
};

/// Makes a shader of each kernel in the runner's module, which is a whole
/// program and is used up, and records their bindings in \p Interface. \p
/// Lowered sees the IR that the module is written from. The result has not been
/// checked against the target's capabilities. It is nothing if there was an
/// error.
///
/// With a manifest, the shaders are for the HIP runtime. They then have device
/// addresses and no bindings, and the manifest gets their blocks of arguments.
std::optional<spirv::Module>
compile(PassRunner &Passes, KernelInterface &Interface, offload::Manifest *HIP,
        const spirv::TargetEnvironment &Target, const Options &Opts,
        const MathOptions &Math,
        llvm::function_ref<void(const llvm::Module &)> Lowered);

} // namespace gpucc::vulkan

#endif
