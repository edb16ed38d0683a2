// __hip_bfloat16 and __hip_bfloat162.

#pragma once

#include "../gpucc/hip_bfloat.h"
#include "hip_runtime.h"

#define __GPUCC_T __hip_bfloat16
#define __GPUCC_T2 __hip_bfloat162
#define __GPUCC_NAME(before, after) before##bfloat16##after
#define __GPUCC_DIGITS 7
#define __GPUCC_WIDEN __gpucc::widen_bfloat
#define __GPUCC_ROUND __gpucc::round_bfloat
#define __GPUCC_FLOAT_OF __gpucc::sticky_float
#define __GPUCC_FMA __gpucc::fma_bfloat
#define __GPUCC_CONVERTS 1
#define __GPUCC_HAS_OPERATORS 1
#include "detail/narrow.inc"

__GPUCC_BOTH __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 __a) {
  return {__a, __a};
}
