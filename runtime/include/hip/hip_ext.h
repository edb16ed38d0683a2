// AMD's own ways to launch a kernel, with events around it.

#pragma once

#include "hip_runtime.h"

/// The grid is given in threads, and has to be whole blocks.
inline hipError_t hipExtModuleLaunchKernel(
    hipFunction_t __f, uint32_t __gridX, uint32_t __gridY, uint32_t __gridZ,
    uint32_t __x, uint32_t __y, uint32_t __z, size_t __shared,
    hipStream_t __stream, void **__arguments, void **__extra,
    hipEvent_t __start = nullptr, hipEvent_t __stop = nullptr, uint32_t = 0) {
  if (!__x || !__y || !__z || __gridX % __x || __gridY % __y || __gridZ % __z)
    return hipErrorInvalidConfiguration;
  hipError_t __code = __start ? hipEventRecord(__start, __stream) : hipSuccess;
  if (!__code)
    __code = hipModuleLaunchKernel(__f, __gridX / __x, __gridY / __y,
                                   __gridZ / __z, __x, __y, __z, __shared,
                                   __stream, __arguments, __extra);
  return !__code && __stop ? hipEventRecord(__stop, __stream) : __code;
}

namespace __gpucc {
template <class T> struct same {
  using type = T;
};
} // namespace __gpucc

/// The arguments are converted to the kernel's types.
template <class... __Parameters>
void hipExtLaunchKernelGGL(
    void (*__kernel)(__Parameters...), dim3 __blocks, dim3 __threads,
    uint32_t __shared, hipStream_t __stream, hipEvent_t __start,
    hipEvent_t __stop, uint32_t __flags,
    typename __gpucc::same<__Parameters>::type... __arguments) {
  void *__addresses[] = {static_cast<void *>(&__arguments)..., nullptr};
  (void)hipExtLaunchKernel(reinterpret_cast<const void *>(__kernel), __blocks,
                           __threads, __addresses, __shared, __stream, __start,
                           __stop, __flags);
}
