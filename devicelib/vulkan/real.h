// What lets one source serve float and double: each file is compiled with BITS
// as 32 and as 64. The float functions use no 64-bit type.
//
// The library relies on no more than Vulkan promises: correctly rounded sums
// and products, a quotient of floats within 2.5 ULP for a divisor up to 2^126,
// and no fused multiply-add. A division of doubles becomes a call of
// FN(divide). Polynomials are Taylor series, whose coefficients are written as
// formulas and folded by the compiler. It may call the built-ins that are
// lowered without it.

#ifndef GPUCC_DEVICELIB_VULKAN_REAL_H
#define GPUCC_DEVICELIB_VULKAN_REAL_H

#if BITS == 32
typedef float real;
typedef float2 pair;
typedef float4 real4;
typedef uint word;
typedef int signed_word;
#define FN(name) __vk_##name##_f32
#define BY_PRECISION(single, dual) single
#else
typedef double real;
typedef double2 pair;
typedef double4 real4;
typedef ulong word;
typedef long signed_word;
#define FN(name) __vk_##name##_f64
#define BY_PRECISION(single, dual) dual
#endif

#include "constants.h"

#define HELPER static inline __attribute__((always_inline))
/// For a function that is too small to be worth a call.
#define SMALL __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")

#define FRACTION_BITS BY_PRECISION(23, 52)
#define BIAS BY_PRECISION(127, 1023)
#define SIGN_BIT ((word)1 << (BITS - 1))
#define LEADING_BIT ((word)1 << FRACTION_BITS)
#define INF ((real)INFINITY)
#define NOT_A_NUMBER ((real)NAN)

/// An instruction of GLSL.std.450.
#define GLSL(name, x) BY_PRECISION(__glsl_##name##_f32, __glsl_##name##_f64)(x)
#define DECLARE_GLSL(name) __attribute__((const)) real GLSL(name, real)

real FN(exp)(real);
real FN(expm1)(real);
real FN(log)(real);
real FN(log1p)(real);
real FN(rounded_sqrt)(real);
real FN(sinpi)(real);
real FN(sqrt)(real);
/// 2^twos * e^x.
real FN(exp_of_pair)(pair x, int twos);
/// Of a positive finite number, to about ten bits more than a real has.
pair FN(log_as_pair)(real);

HELPER word bits_of(real x) { return __builtin_astype(x, word); }
HELPER real from_bits(word bits) { return __builtin_astype(bits, real); }
HELPER word magnitude_of(real x) { return bits_of(x) & ~SIGN_BIT; }
/// These look at the bits, where a comparison may take a denormal for zero.
HELPER bool is_zero(real x) { return magnitude_of(x) == 0; }
HELPER bool is_nan(real x) { return magnitude_of(x) > bits_of(INF); }
HELPER bool is_finite(real x) { return magnitude_of(x) < bits_of(INF); }
HELPER bool has_sign(real x) { return bits_of(x) >> (BITS - 1); }
HELPER bool is_odd(real x) { return fabs(x - 2 * trunc(x * 0.5)) == 1; }
/// For the exponent of a normal number.
HELPER real two_to(int n) {
  return from_bits((word)(n + BIAS) << FRACTION_BITS);
}

/// significand * 2^(exponent - FRACTION_BITS), with LEADING_BIT set.
typedef struct {
  word significand;
  int exponent;
} unpacked;

/// Of a finite number that is not zero.
HELPER unpacked unpack(real x) {
  word bits = magnitude_of(x);
  int biased = bits >> FRACTION_BITS;
  int shift = biased ? 0 : (int)clz(bits) - (BITS - 1 - FRACTION_BITS);
  return (unpacked){((bits << shift) & (LEADING_BIT - 1)) | LEADING_BIT,
                    (biased ? biased : 1 - shift) - BIAS};
}

/// The number from 1 to 2 that has this significand.
HELPER real fraction_of(unpacked u) {
  return from_bits(u.significand + ((word)(BIAS - 1) << FRACTION_BITS));
}

HELPER real factorial(int n) {
  real product = 1;
  UNROLLED for (int i = 2; i <= n; ++i) product *= i;
  return product;
}

// A pair is the sum of x and a much smaller y, and has twice the precision.

/// Exact if |a| >= |b|.
HELPER pair ordered_sum(real a, real b) {
  real sum = a + b;
  return (pair)(sum, b - (sum - a));
}

HELPER pair exact_sum(real a, real b) {
  real sum = a + b, from_b = sum - a;
  return (pair)(sum, (a - (sum - from_b)) + (b - from_b));
}

/// An inexact sum gets an odd last bit, so that rounding it again does no harm.
HELPER real made_odd(pair sum) {
  word bits = bits_of(sum.x);
  return from_bits(
      sum.y == 0 ? bits : (bits - (has_sign(sum.y) != has_sign(sum.x))) | 1);
}

HELPER real upper_half(real x) {
  return from_bits(bits_of(x) & ~(word)0 << (FRACTION_BITS / 2 + 1));
}

HELPER pair exact_product(real a, real b) {
  real product = a * b, a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b),
       b2 = b - b1;
  return (pair)(product,
                mad(a2, b2, mad(a2, b1, mad(a1, b2, mad(a1, b1, -product)))));
}

HELPER pair pair_of(real x) { return (pair)(x, 0); }

HELPER pair pair_add(pair a, pair b) {
  pair sum = exact_sum(a.x, b.x);
  return ordered_sum(sum.x, sum.y + a.y + b.y);
}

HELPER pair pair_multiply(pair a, pair b) {
  pair product = exact_product(a.x, b.x);
  return (pair)(product.x, mad(a.x, b.y, mad(a.y, b.x, product.y)));
}

HELPER pair pair_divide(pair a, pair b) {
  real quotient = a.x / b.x;
  pair back = exact_product(quotient, b.x);
  return (pair)(quotient, (a.x - back.x - back.y + a.y - quotient * b.y) / b.x);
}

#endif
