// What the three ways to run a warp on SPIR-V share.

#ifndef GPUCC_DEVICELIB_HIP_SPIRV_WARPS_H
#define GPUCC_DEVICELIB_HIP_SPIRV_WARPS_H

#include "../Library.h"
#include "gpucc/hip_reductions.h"

/// A constant, once the library is linked.
uint __gpucc_warp_size(void) __attribute__((const));
#define WARP __gpucc_warp_size()

static inline __attribute__((always_inline)) uint identity_of(uint how) {
  return how == ReduceMin                               ? INT_MAX
         : how == ReduceMax                             ? INT_MIN
         : how == ReduceUnsignedMin || how == ReduceAnd ? UINT_MAX
                                                        : 0;
}

static inline __attribute__((always_inline)) uint join(uint how, uint a,
                                                       uint b) {
  switch (how) {
  case ReduceAdd:
    return a + b;
  case ReduceMin:
    return (int)a < (int)b ? a : b;
  case ReduceMax:
    return (int)a < (int)b ? b : a;
  case ReduceUnsignedMin:
    return a < b ? a : b;
  case ReduceUnsignedMax:
    return a < b ? b : a;
  case ReduceAnd:
    return a & b;
  case ReduceOr:
    return a | b;
  default:
    return a ^ b;
  }
}

#endif
