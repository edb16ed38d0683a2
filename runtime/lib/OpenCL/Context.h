// The OpenCL back end's devices. They belong to one platform and share one
// context, so memory and events are valid on all of them.

#ifndef GPUCC_RUNTIME_OPENCL_CONTEXT_H
#define GPUCC_RUNTIME_OPENCL_CONTEXT_H

#include "Platform.h"
#include "gpucc/Device/OpenCL.h"

namespace gpucc::hip::cl {

// clang-format off
#define GPUCC_RUNTIME_OPENCL_FUNCTIONS(X)                                      \
  X(clCreateUserEvent)                                                         \
  X(clEnqueueCopyBufferRect)                                                   \
  X(clEnqueueMarkerWithWaitList)                                               \
  X(clEnqueueReadBufferRect)                                                   \
  X(clEnqueueSVMMemcpy)                                                        \
  X(clEnqueueSVMMemFill)                                                       \
  X(clEnqueueWriteBufferRect)                                                  \
  X(clFlush)                                                                   \
  X(clGetEventInfo)                                                            \
  X(clGetKernelWorkGroupInfo)                                                  \
  X(clSetKernelArgSVMPointer)                                                  \
  X(clSetKernelExecInfo)                                                       \
  X(clSetUserEventStatus)                                                      \
  X(clSVMAlloc)                                                                \
  X(clSVMFree)                                                                 \
  X(clWaitForEvents)
// clang-format on

struct API : opencl::API {
#define GPUCC_DECLARE(Name) decltype(&::Name) Name = nullptr;
  GPUCC_RUNTIME_OPENCL_FUNCTIONS(GPUCC_DECLARE)
#undef GPUCC_DECLARE
};

/// This and the context are filled in when the back end is opened.
extern API CL;

struct Context {
  cl_context Handle = nullptr;
  /// What all the devices have.
  cl_device_svm_capabilities SVM = 0;
  /// These two go by a device's ordinal.
  std::vector<opencl::Device> Devices;
  /// For copies that belong to no stream.
  std::vector<cl_command_queue> ServiceQueues;
};

Context &context();

[[noreturn]] void failInDriver(cl_int Code, const char *Action);

/// \p Action completes "the driver could not".
inline void check(cl_int Code, const char *Action) {
  if (Code != CL_SUCCESS)
    failInDriver(Code, Action);
}

} // namespace gpucc::hip::cl

#endif
