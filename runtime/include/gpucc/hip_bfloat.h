// The arithmetic of bfloat16, which is the upper half of a float.

#pragma once

#include "hip_rounding.h"

namespace __gpucc {
__GPUCC_BOTH float widen_bfloat(unsigned short bits) {
  return bit_cast<float>(unsigned(bits) << 16);
}

__GPUCC_BOTH unsigned short round_bfloat(float value, rounding mode) {
  unsigned bits = bit_cast<unsigned>(value);
  if (bits << 1 > 0xff000000)
    return bits >> 16 | 0x40;
  unsigned added = mode == nearest ? 0x7fff + (bits >> 16 & 1)
                   : mode == (bits >> 31 ? down : up) ? 0xffff
                                                      : 0;
  return (bits + added) >> 16;
}

/// As on an AMD GPU, it is first rounded to a float.
__GPUCC_BOTH unsigned short fma_bfloat(unsigned short a, unsigned short b,
                                       unsigned short c) {
  return round_bfloat(
      __builtin_fmaf(widen_bfloat(a), widen_bfloat(b), widen_bfloat(c)),
      nearest);
}
} // namespace __gpucc
