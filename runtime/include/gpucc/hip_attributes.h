// The keywords of HIP. They mean nothing to a compile that is not HIP.

#pragma once

#ifdef __HIP__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#if defined(__SPIRV__) && defined(__HIP_DEVICE_COMPILE__)
// Clang would give a kernel's type a calling convention of its own, and refuse
// to store its address in a function pointer. It ignores this one.
#define __global__ __attribute__((global, m68k_rtd))
#else
#define __global__ __attribute__((global))
#endif
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))

#define __GPUCC_BOUNDS(threads, waves, ...)                                    \
  __attribute__((amdgpu_flat_work_group_size(1, threads),                      \
                 amdgpu_waves_per_eu(waves)))
#define __launch_bounds__(...) __GPUCC_BOUNDS(__VA_ARGS__, 1, 0)
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#ifdef __cplusplus
#define __forceinline__ inline __attribute__((always_inline))
#else
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

#define __GPUCC_DEVICE __device__ __forceinline__
#define __GPUCC_BOTH __host__ __device__ __forceinline__
