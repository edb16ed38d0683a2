// __half and __half2.
//
// A device needs no support for half, and on one that has it the optimiser
// narrows the operations again.

#pragma once

#include "../gpucc/hip_rounding.h"
#include "hip_runtime.h"

namespace __gpucc {
#ifdef __HIP_DEVICE_COMPILE__
extern "C" {
__device__ float __gpucc_widen_half(unsigned short) __attribute__((const));
__device__ unsigned short __gpucc_round_half(float, rounding)
    __attribute__((const));
}
#else
__GPUCC_BOTH unsigned short __gpucc_round_half(float value, rounding mode) {
  return parts_of(value).narrow(10, mode);
}
__GPUCC_BOTH float __gpucc_widen_half(unsigned short bits) {
  int exponent = bits >> 10 & 31, digits = bits & 1023;
  float size = exponent == 31 ? (digits ? __builtin_nanf("") : __builtin_inff())
               : exponent     ? __builtin_ldexpf(1024 + digits, exponent - 25)
                              : __builtin_ldexpf(digits, -24);
  return bits >> 15 ? -size : size;
}
#endif

/// a * b + c for the bits of halves, rounded once.
extern "C" __device__ unsigned short
__gpucc_fma_half(unsigned short, unsigned short, unsigned short);
} // namespace __gpucc

#define __GPUCC_T __half
#define __GPUCC_T2 __half2
#define __GPUCC_NAME(before, after) before##half##after
#define __GPUCC_DIGITS 10
#define __GPUCC_WIDEN __gpucc::__gpucc_widen_half
#define __GPUCC_ROUND __gpucc::__gpucc_round_half
// An integer that float rounds is beyond the range of half.
#define __GPUCC_FLOAT_OF static_cast<float>
#define __GPUCC_FMA __gpucc::__gpucc_fma_half
#ifdef __HIP_NO_HALF_CONVERSIONS__
#define __GPUCC_CONVERTS 0
#else
#define __GPUCC_CONVERTS 1
#endif
#ifdef __HIP_NO_HALF_OPERATORS__
#define __GPUCC_HAS_OPERATORS 0
#else
#define __GPUCC_HAS_OPERATORS 1
#endif
#include "detail/narrow.inc"

using half = __half;
using half2 = __half2;

__GPUCC_BOTH __half2 __half2half2(__half __a) { return {__a, __a}; }
