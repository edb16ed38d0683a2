// A function of halves is computed in floats, but for those that depend on the
// format itself.

#include "real.h"

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

/// Needs no 16-bit type.
SMALL float __vk_from_half_i32(uint bits) {
  uint size = bits & 0x7fff;
  uint normal = (size << 13) + ((size < 0x7c00 ? BIAS - 15 : 2 * BIAS + 1 - 31) << FRACTION_BITS);
  return from_bits((size < 0x400 ? bits_of(size * 0x1p-24) : normal) | (bits & 0x8000) << 16);
}

half __vk_nextafter_f16(half x, half y) {
  int from = as_ushort(x), to = as_ushort(y), size = from & 0x7fff, goal = to & 0x7fff;
  if (size > 0x7c00 || goal > 0x7c00)
    return NAN;
  if (from == to || !(size | goal))
    return y;
  bool inwards = (from ^ to) >> 15 || goal < size;
  return as_half((ushort)(!size ? (to & 0x8000) + 1 : inwards ? from - 1 : from + 1));
}

half __vk_fract_f16(half x) {
  float wide = x;
  if (!is_finite(wide) || wide == 0)
    return is_nan(wide) ? wide : copysign(0, wide);
  return fmin(wide - floor(wide), 1 - 0x1p-11);
}

/// The product is exact in a float.
half __vk_fma_f16(half x, half y, half z) {
  pair sum = exact_sum((float)x * y, z);
  return is_finite(sum.x) ? made_odd(sum) : sum.x;
}

// Vulkan's exponentials of a float have bits to spare over a half's range.

DECLARE_GLSL(Exp2);

HELPER half power_of_two(float x) { return x == x ? GLSL(Exp2, clamp(x, -32.0, 32.0)) : x; }

SMALL half __vk_exp_f16(half x) { return power_of_two(x * (1 / LN2.x)); }
SMALL half __vk_exp2_f16(half x) { return power_of_two(x); }
SMALL half __vk_exp10_f16(half x) { return power_of_two(x * (LN10.x / LN2.x)); }
