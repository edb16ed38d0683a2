// Building a module's shaders.
//
// The size of a block and of its dynamic shared memory are constants of a
// pipeline. So a kernel has one for each shape in which it is launched.

#ifndef GPUCC_RUNTIME_VULKAN_PROGRAM_H
#define GPUCC_RUNTIME_VULKAN_PROGRAM_H

#include "Context.h"
#include "gpucc/Interface/Words.h"

namespace gpucc::hip::vk {

std::unique_ptr<Program> buildProgram(const Image &Code);

/// For what Pipeline::suitedTo has returned.
VkPipeline handleOf(const Pipeline &Suited);

/// The module, with the execution modes that depend on the device.
words::Module withModes(const Image &Code, const DeviceProfile &Device);
/// Whether one of those makes lanes meet again after a branch.
bool reconverges(const DeviceProfile &Device);

/// \p Whole, without the other kernels.
words::Module onlyKernel(const words::Module &Whole, std::string_view Symbol);

/// For lavapipe, and a module of one kernel.
words::Module withMaskedLoads(const words::Module &Kernel);

} // namespace gpucc::hip::vk

#endif
