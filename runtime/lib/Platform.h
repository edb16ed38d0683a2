// The devices that a program sees. They belong to one OpenCL platform and share
// one context, so memory and events are valid on all of them.

#ifndef GPUCC_RUNTIME_PLATFORM_H
#define GPUCC_RUNTIME_PLATFORM_H

#include "Error.h"
#include "gpucc/Device/OpenCL.h"
#include "gpucc/Device/Profile.h"
#include <atomic>
#include <memory>

namespace gpucc::hip {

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

/// Filled in by the first call of platform().
extern API CL;

inline constexpr unsigned WarpSize = 32;

struct Device {
  opencl::Device Native;
  DeviceProfile Profile;
  int Ordinal = 0;

  uint64_t MemoryBytes = 0, LocalBytes = 0;
  /// The part of the local memory that a kernel's source may ask for.
  uint64_t SharedBytes = 0;
  size_t MaxThreads = 0, MaxBlock[3] = {};
  unsigned ComputeUnits = 0;

  std::atomic<uint64_t> UsedBytes = 0, ReleaseThreshold = 0;
  std::atomic<unsigned> Flags = 0;
  /// A bit for each peer that the program has enabled.
  std::atomic<uint64_t> Peers = 0;
  std::atomic<size_t> MessageBytes = DefaultMessageBytes;
  /// A kernel's failure, which stays until the device is reset.
  std::atomic<hipError_t> Failure = hipSuccess;

  static constexpr size_t DefaultMessageBytes = size_t(8) << 20;
  static constexpr unsigned MaxGrid = INT32_MAX;
  static constexpr unsigned ThreadsPerUnit = 2048, BlocksPerUnit = 32;

  void requireNoFailure() const {
    if (hipError_t Code = Failure)
      fail(Code);
  }
};

struct Platform {
  cl_context Context = nullptr;
  /// For copies that belong to no stream.
  cl_command_queue ServiceQueue = nullptr;
  std::vector<std::unique_ptr<Device>> Devices;
  /// What all the devices have.
  cl_device_svm_capabilities SVM = 0;
  uint64_t MaxAllocation = 0;

  /// The host can use an allocation directly, if it is made for that.
  bool sharesBuffers() const { return SVM & CL_DEVICE_SVM_FINE_GRAIN_BUFFER; }
  /// Kernels can use any of the host's memory.
  bool sharesEverything() const {
    return SVM & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM;
  }
};

/// Loads the driver on first use. Fails if there is no usable device.
const Platform &platform();

Device &device(int Ordinal);
Device &currentDevice();
void setCurrentDevice(const Device &D);

/// Part of the way through exit() the driver's own destructors run, and after
/// that it must not be called. All work has finished by then, so waiting and
/// releasing succeed without it. A forked child cannot call it either.
bool hasShutDown();
void requireDriver();

[[noreturn]] void failInDriver(cl_int Code, const char *Action);

/// \p Action completes "the driver could not".
inline void check(cl_int Code, const char *Action) {
  if (Code != CL_SUCCESS)
    failInDriver(Code, Action);
}

template <typename T>
std::shared_ptr<T> own(T *Object, cl_int (*Release)(T *)) {
  return {Object, [Release](T *Last) {
            if (Last && !hasShutDown())
              Release(Last);
          }};
}

} // namespace gpucc::hip

#endif
