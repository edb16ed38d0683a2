// The classes that the table chooses from.

#ifndef GPUCC_LIB_DRIVER_TARGETS_TARGETS_H
#define GPUCC_LIB_DRIVER_TARGETS_TARGETS_H

#include "../Target.h"

namespace gpucc {

using TargetFactory = std::unique_ptr<DeviceTarget>(const TargetID &ID,
                                                    const Options &Opts);
TargetFactory createOpenCLTarget, createVulkanTarget, createAMDGPUTarget;

/// What --offload-arch=vulkan names.
TargetID shaders();

} // namespace gpucc

#endif
