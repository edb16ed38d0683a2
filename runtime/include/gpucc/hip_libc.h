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

// What libstdc++ calls when one of its own checks fails.
namespace std {
__GPUCC_DEVICE __attribute__((noreturn)) void
__glibcxx_assert_fail(const char *__file, int __line, const char *__function,
                      const char *__condition) noexcept {
  __assert_fail(__condition, __file, __line, __function);
}
__GPUCC_DEVICE void __glibcxx_assert_fail() {}
} // namespace std

__device__ long clock() __asm__("__gpucc_clock");
extern "C" {
__device__ long long clock64();
__device__ long long wall_clock64();
}
