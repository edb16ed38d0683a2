// The OpenCL ICD loader, and the devices behind it.
//
// The loader is opened on first use, so a plain compile never pays for it.

#ifndef GPUCC_DEVICE_OPENCL_H
#define GPUCC_DEVICE_OPENCL_H

#include "gpucc/Interface/BuildOptions.h"
#include "gpucc/Interface/Result.h"
#include <vector>

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

namespace gpucc::opencl {

// clang-format off
#define GPUCC_OPENCL_FUNCTIONS(X)                                              \
  X(clBuildProgram)                                                            \
  X(clCreateBuffer)                                                            \
  X(clCreateCommandQueue)                                                      \
  X(clCreateContext)                                                           \
  X(clCreateImage)                                                             \
  X(clCreateKernel)                                                            \
  X(clCreateProgramWithIL)                                                     \
  X(clCreateSampler)                                                           \
  X(clEnqueueNDRangeKernel)                                                    \
  X(clEnqueueReadBuffer)                                                       \
  X(clEnqueueReadImage)                                                        \
  X(clFinish)                                                                  \
  X(clGetDeviceIDs)                                                            \
  X(clGetDeviceInfo)                                                           \
  X(clGetEventProfilingInfo)                                                   \
  X(clGetPlatformIDs)                                                          \
  X(clGetPlatformInfo)                                                         \
  X(clGetProgramBuildInfo)                                                     \
  X(clReleaseCommandQueue)                                                     \
  X(clReleaseContext)                                                          \
  X(clReleaseEvent)                                                            \
  X(clReleaseKernel)                                                           \
  X(clReleaseMemObject)                                                        \
  X(clReleaseProgram)                                                          \
  X(clReleaseSampler)                                                          \
  X(clSetKernelArg)                                                            \
  X(clSetProgramSpecializationConstant)
// clang-format on

struct API {
#define GPUCC_DECLARE(Name) decltype(&::Name) Name = nullptr;
  GPUCC_OPENCL_FUNCTIONS(GPUCC_DECLARE)
#undef GPUCC_DECLARE
};

struct Device {
  const API *CL = nullptr;
  cl_device_id Handle = nullptr;
  std::string Name, Platform;

  /// A query that the device does not know gives an empty string, or zero.
  std::string text(cl_device_info Query) const;
  template <typename T> T value(cl_device_info Query) const {
    T Value = {};
    CL->clGetDeviceInfo(Handle, Query, sizeof Value, &Value, nullptr);
    return Value;
  }
  bool takesSPIRV() const;
  bool isPoCL() const { return Platform == "Portable Computing Language"; }
};

/// The devices that have \p Text in their name or their platform's, in any
/// case. The most preferred come first: GPUs, then others, then PoCL's CPU.
Result<std::vector<Device>> findDevices(const std::string &Text);

/// The first of those that takes SPIR-V.
Result<Device> chooseDevice(const std::string &Text);

bool roundsCorrectly(const Device &D);

/// \p Options, without those that \p D does not know, and with a version of
/// OpenCL C that it has.
std::string optionsFor(const Device &D, BuildOptions Options);

std::string buildLog(const Device &D, cl_program Program);

std::string errorName(cl_int Code);

} // namespace gpucc::opencl

#endif
