// A queue is one of OpenCL's in-order command queues.

#ifndef GPUCC_RUNTIME_OPENCL_QUEUE_H
#define GPUCC_RUNTIME_OPENCL_QUEUE_H

#include "Context.h"

namespace gpucc::hip::cl {

std::unique_ptr<Queue> makeCommandQueue(const opencl::Device &On);

} // namespace gpucc::hip::cl

#endif
