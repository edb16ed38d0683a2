// Conversions of half, which travels as its bits.

#include "Library.h"

enum Rounding { Nearest, TowardsZero, Up, Down };

#ifdef __AMDGCN__
half __ocml_cvtrtz_f16_f32(float);
half __ocml_cvtrtp_f16_f32(float);
half __ocml_cvtrtn_f16_f32(float);

float __gpucc_widen_half(ushort bits) { return as_half(bits); }

ushort __gpucc_round_half(float x, enum Rounding mode) {
  return as_ushort(mode == Nearest       ? (half)x
                   : mode == TowardsZero ? __ocml_cvtrtz_f16_f32(x)
                   : mode == Up          ? __ocml_cvtrtp_f16_f32(x)
                                         : __ocml_cvtrtn_f16_f32(x));
}

ushort __gpucc_fma_half(ushort a, ushort b, ushort c) {
  return as_ushort(__builtin_fmaf16(as_half(a), as_half(b), as_half(c)));
}
#else
// Integer and float arithmetic, which needs nothing of the device and which
// the optimiser can fold.

float __gpucc_widen_half(ushort bits) {
  uint size = bits & 0x7fff;
  uint wide = size >= 0x7c00  ? size << 13 | 0x7f800000
              : size >= 0x400 ? (size << 13) + (112 << 23)
                              : as_uint(size * 0x1p-24f);
  return as_float(wide | (uint)(bits & 0x8000) << 16);
}

ushort __gpucc_round_half(float x, enum Rounding mode) {
  uint sign = as_uint(x) >> 31 << 15, size = as_uint(x) & 0x7fffffff;
  bool outwards = mode == (sign ? Down : Up);
  if (size >= 0x7f800000)
    return sign | (size > 0x7f800000 ? 0x7e00 : 0x7c00);
  if (size >= 143 << 23)
    return sign | (mode == Nearest || outwards ? 0x7c00 : 0x7bff);

  // A subnormal half keeps fewer digits.
  uint exponent = size >> 23, dropped = 13, digits = size - (112 << 23);
  if (exponent < 113) {
    dropped = exponent < 100 ? 26 : 126 - exponent;
    digits = (size & 0x7fffff) | (exponent ? 1 << 23 : 0);
  }
  uint unit = 1U << dropped;
  uint bias = mode == Nearest ? unit / 2 - 1 + (digits >> dropped & 1)
              : outwards      ? unit - 1
                              : 0;
  return sign | (digits + bias) >> dropped;
}

ushort __gpucc_fma_half(ushort a, ushort b, ushort c) {
  // The product is exact. The sum is rounded to an odd float if it is not,
  // which makes the second rounding right.
  float x = __gpucc_widen_half(a) * __gpucc_widen_half(b), y = __gpucc_widen_half(c);
  float sum = x + y, of_y = sum - x, lost = (x - (sum - of_y)) + (y - of_y);
  uint bits = as_uint(sum);
  if ((lost < 0 || lost > 0) && bits % 2 == 0)
    bits += (lost < 0) == (sum < 0) ? 1 : -1;
  return __gpucc_round_half(as_float(bits), Nearest);
}
#endif
