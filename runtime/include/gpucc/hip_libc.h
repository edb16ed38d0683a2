// What device code has of the C library, apart from its mathematics.

#pragma once

#include "hip_attributes.h"

extern "C" {
__device__ int printf(const char *, ...);
__device__ void *malloc(__SIZE_TYPE__);
__device__ void free(void *);
__device__ __attribute__((noreturn)) void
__assert_fail(const char *, const char *, unsigned, const char *);
}

__GPUCC_DEVICE void *memcpy(void *__to, const void *__from, __SIZE_TYPE__ __n) {
  return __builtin_memcpy(__to, __from, __n);
}
__GPUCC_DEVICE void *memset(void *__to, int __byte, __SIZE_TYPE__ __n) {
  return __builtin_memset(__to, __byte, __n);
}
__GPUCC_DEVICE __attribute__((noreturn)) void abort() { __builtin_trap(); }

#if defined(__SPIRV__) && defined(__HIP_DEVICE_COMPILE__)
#define __GPUCC_AMDGPU_ONLY(what)                                              \
  __attribute__((error("SPIR-V devices have no " what)))
#else
#define __GPUCC_AMDGPU_ONLY(what)
#endif

__device__ long clock() __asm__("__gpucc_clock") __GPUCC_AMDGPU_ONLY("clock");
extern "C" {
__device__ long long clock64() __GPUCC_AMDGPU_ONLY("clock");
__device__ long long wall_clock64() __GPUCC_AMDGPU_ONLY("clock");
}
