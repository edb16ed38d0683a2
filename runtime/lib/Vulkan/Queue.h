// A queue is a line of the timeline.

#ifndef GPUCC_RUNTIME_VULKAN_QUEUE_H
#define GPUCC_RUNTIME_VULKAN_QUEUE_H

#include "Backend.h"

namespace gpucc::hip::vk {

std::unique_ptr<Queue> makeLineQueue();

} // namespace gpucc::hip::vk

#endif
