// Plain OpenCL, as the peer of hip_cases.h.

#ifndef GPUCC_BENCH_OPENCL_PEER_H
#define GPUCC_BENCH_OPENCL_PEER_H

#define CL_TARGET_OPENCL_VERSION 300
#include "hip_cases.h"
#include <CL/cl.h>

/// The least that OpenCL needs: no events, no profiling and no flushing.
class OpenCL {
public:
  explicit OpenCL(const char *Source, const char *Options = "") {
    cl_platform_id Platform;
    cl_device_id Device;
    check(clGetPlatformIDs(1, &Platform, nullptr));
    check(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, nullptr));
    cl_context Context =
        clCreateContext(nullptr, 1, &Device, nullptr, nullptr, nullptr);
    Queue =
        clCreateCommandQueueWithProperties(Context, Device, nullptr, nullptr);
    Program = clCreateProgramWithSource(Context, 1, &Source, nullptr, nullptr);
    check(clBuildProgram(Program, 1, &Device, Options, nullptr, nullptr));
    for (float **Buffer : {&X, &Y})
      *Buffer = static_cast<float *>(
          clSVMAlloc(Context, CL_MEM_READ_WRITE, Bytes, 0));
  }
  void select(const Case &C) {
    Kernel = clCreateKernel(Program, C.Name, nullptr);
  }
  void copy(void *To, const void *From) {
    check(clEnqueueSVMMemcpy(Queue, CL_TRUE, To, From, Bytes, 0, nullptr,
                             nullptr));
  }
  void launch(const Case &C) {
    size_t Local[] = {C.Block.x, C.Block.y};
    size_t Global[] = {C.Grid.x * Local[0], C.Grid.y * Local[1]};
    check(clSetKernelArgSVMPointer(Kernel, 0, X));
    check(clSetKernelArgSVMPointer(Kernel, 1, Y));
    check(clSetKernelArg(Kernel, 2, sizeof C.N, &C.N));
    check(clEnqueueNDRangeKernel(Queue, Kernel, 2, nullptr, Global, Local, 0,
                                 nullptr, nullptr));
  }
  void wait() { check(clFinish(Queue)); }

  float *X, *Y;

private:
  cl_command_queue Queue;
  cl_program Program;
  cl_kernel Kernel;
};

#endif
