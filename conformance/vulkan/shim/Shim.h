// Just enough of OpenCL, over gpucc's Vulkan launcher, for a test program to
// run its kernels on a Vulkan device without being changed.
//
//   OFFLINE_CL="gpucc --target-env=vulkan1.3"
//   LD_PRELOAD=libgpucc-vulkan-shim.so ./test
//
// A source is compiled by $OFFLINE_CL, and IL is taken for a shader of gpucc's.
// $GPUCC_DEVICE is part of the name of the device, as for gpucc run.
// The library can also be opened in place of the OpenCL loader. Memory stays on
// the host between launches, every command is done when its call returns, and
// objects live as long as the process.

#ifndef GPUCC_CONFORMANCE_VULKAN_SHIM_SHIM_H
#define GPUCC_CONFORMANCE_VULKAN_SHIM_SHIM_H

#include "gpucc/Device/Vulkan.h"

namespace shim {

/// Null, after a message, if there is none.
const gpucc::vulkan::Device *device();

/// The handle of a buffer, an image or a sampler points to one of these.
using Object = gpucc::opencl::Argument;

inline Object &objectOf(void *Handle) { return *static_cast<Object *>(Handle); }

/// The handle of something that has no state.
template <typename Handle> Handle token() {
  static char Anything;
  return reinterpret_cast<Handle>(&Anything);
}

template <typename Handle> Handle created(void *New, cl_int *Status) {
  if (Status)
    *Status = CL_SUCCESS;
  return static_cast<Handle>(New);
}

inline cl_int finished(cl_event *Done) {
  if (Done)
    *Done = token<cl_event>();
  return CL_SUCCESS;
}

} // namespace shim

#endif
