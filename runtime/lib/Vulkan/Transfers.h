// The steps of copies and fills.

#ifndef GPUCC_RUNTIME_VULKAN_TRANSFERS_H
#define GPUCC_RUNTIME_VULKAN_TRANSFERS_H

#include "Timeline.h"

namespace gpucc::hip::vk {

std::vector<Step> stepsOf(const Copy &C);
std::vector<Step> stepsOf(const Fill &F);

} // namespace gpucc::hip::vk

#endif
