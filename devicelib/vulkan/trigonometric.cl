// Sines, cosines and tangents, and their inverses.

#include "real.h"

#define HALF_PI (0.5 * PI)
#define MANY_QUADRANTS BY_PRECISION(0x1p8, 0x1p20)

/// quadrant * pi/2 + rest, with |rest| about pi/4 at most.
typedef struct {
  pair rest;
  int quadrant;
} angle;

static constant word two_over_pi[] = {TWO_OVER_PI_WORDS};

/// Multiplies by 2/pi in integers. The bits of 2/pi that would add only whole
/// turns are skipped, and three words of the others survive any cancellation.
HELPER angle reduce_large(real x) {
  unpacked u = unpack(x);
  uint first = u.exponent - FRACTION_BITS - 2 + BITS, shift = first % BITS;
  word window[3], product[3], carry = 0;
  UNROLLED for (int i = 0; i < 3; ++i) {
    constant word *at = two_over_pi + first / BITS + i;
    window[i] = at[0] << shift | at[1] >> 1 >> (BITS - 1 - shift);
  }
  UNROLLED for (int i = 2; i >= 0; --i) {
    product[i] = u.significand * window[i] + carry;
    carry = mul_hi(u.significand, window[i]) + (product[i] < carry);
  }
  // The top two bits count quadrants. The rest is a signed fraction of one.
  int quadrant = (product[0] + (SIGN_BIT >> 2)) >> (BITS - 2);
  word high = product[0] << 2 | product[1] >> (BITS - 2), low = product[1] << 2 | product[2] >> (BITS - 2);
  word sign = (signed_word)high >> (BITS - 1);
  // No number is so close to a multiple of pi/2 that a whole word cancels.
  int zeros = clz(high ^ sign);
  word size = (high ^ sign) << zeros | (low ^ sign) >> (BITS - zeros);
  word last = size & (((word)1 << (BITS - 1 - FRACTION_BITS)) - 1);
  real unit = from_bits(bits_of(two_to(-BITS - zeros)) | (sign & SIGN_BIT));
  return (angle){pair_multiply((pair)(size - last, last) * unit, HALF_PI), quadrant};
}

/// Of the size of x. The rest is NaN unless that is finite.
static __attribute__((noinline, const)) real4 reduce(real x) {
  x = fabs(x);
  if (!(x <= MANY_QUADRANTS)) {
    angle a = reduce_large(x);
    return (real4)(is_finite(x) ? ordered_sum(a.rest.x, a.rest.y) : NOT_A_NUMBER, a.quadrant, 0);
  }
  real n = rint(x * (1 / HALF_PI.x));
  real4 parts = -n * HALF_PI_SHORT;
  pair rest = pair_add(exact_sum(x + parts.s0, parts.s1), exact_sum(parts.s2, parts.s3));
  return (real4)(rest, n, 0);
}

HELPER angle in_radians(real x) {
  real4 reduced = reduce(x);
  return (angle){reduced.s01, reduced.s2};
}

HELPER angle in_half_turns(real x) {
  // Every number this large is a whole number of turns.
  real a = fabs(x) < two_to(FRACTION_BITS + 1) ? fabs(x) : 0, n = rint(2 * a);
  // The halves of a tiny number may be flushed to zero.
  pair rest = a < two_to(-BIAS / 2) ? pair_of(a * PI.x) : pair_multiply(pair_of(a - 0.5 * n), PI);
  return (angle){rest, n - 4 * floor(0.25 * n)};
}

/// The sum of (-z)^k / (first + 2k)!.
HELPER real alternating_series(real z, int first) {
  const int last = BY_PRECISION(3, 7);
  real series = 1 / factorial(first + 2 * last);
  UNROLLED for (int k = last - 1; k >= 0; --k) series = mad(series, -z, 1 / factorial(first + 2 * k));
  return series;
}

HELPER real sine(angle a, int more_quadrants) {
  real r = a.rest.x, z = r * r;
  pair start = ordered_sum(1, -0.5 * z);
  real near_sine = r + mad(-r * z, alternating_series(z, 3), a.rest.y * start.x);
  real near_cosine = start.x + mad(z * z, alternating_series(z, 4), mad(-r, a.rest.y, start.y));
  int quadrant = a.quadrant + more_quadrants;
  real size = quadrant & 1 ? near_cosine : near_sine;
  // A zero stays positive.
  return quadrant & 2 ? 0 - size : size;
}

HELPER real if_finite(real x, real result) { return is_finite(x) ? result : NOT_A_NUMBER; }
HELPER real odd(real x, real result) { return from_bits(bits_of(result) ^ (bits_of(x) & SIGN_BIT)); }
HELPER real tangent(angle a) { return sine(a, 0) / sine(a, 1); }

// Inlined, the sine and the cosine of one angle share its reduction.
SMALL real FN(sin)(real x) { return odd(x, sine(in_radians(x), 0)); }
SMALL real FN(cos)(real x) { return sine(in_radians(x), 1); }
real FN(tan)(real x) { return odd(x, tangent(in_radians(x))); }
real FN(sinpi)(real x) { return if_finite(x, odd(x, sine(in_half_turns(x), 0))); }
real FN(cospi)(real x) { return if_finite(x, sine(in_half_turns(x), 1)); }
real FN(tanpi)(real x) { return if_finite(x, odd(x, tangent(in_half_turns(x)))); }

/// multiple * pi/4 + x.
HELPER real plus_eighths(real multiple, real x) {
  pair base = pair_multiply(pair_of(0.25 * multiple), PI);
  return base.x + (base.y + x);
}

real FN(atan2)(real y, real x) {
  real large = fmax(fabs(x), fabs(y)), small = fmin(fabs(x), fabs(y));
  if (!is_finite(large) || large == 0) {
    small = small == INF;
    large = 1;
  }
  real scale = large > two_to(BIAS - 2) ? 0.125 : large < two_to(-BIAS / 2) ? two_to(BIAS / 2) : 1;
  large *= scale;
  small *= scale;
  // Above tan(pi/8), the angle is measured from the diagonal.
  bool is_steep = small > ((real)M_SQRT2 - 1) * large;
  real t = (is_steep ? small - large : small) / (is_steep ? small + large : large), z = t * t;
  real series = 0;
  UNROLLED for (int n = BY_PRECISION(9, 20); n >= 1; --n) series = mad(series, -z, (real)1 / (2 * n + 1));
  pair a = (pair)(is_steep, t - t * z * series);
  if (fabs(y) > fabs(x))
    a = (pair)(2, 0) - a;
  if (has_sign(x))
    a = (pair)(4, 0) - a;
  return is_nan(x) || is_nan(y) ? NOT_A_NUMBER : copysign(plus_eighths(a.s0, a.s1), y);
}

SMALL real FN(atan)(real x) { return FN(atan2)(x, 1); }

/// asin(x) up to 1/2. Above that, half of acos(x).
static __attribute__((noinline)) real small_arc(real x) {
  real z = x > 0.5 ? 0.5 * (1 - x) : x * x, s = x > 0.5 ? FN(sqrt)(z) : x, series = 0;
  UNROLLED for (int n = BY_PRECISION(10, 24); n >= 1; --n)
    series = (1 + series) * z * ((real)((2 * n - 1) * (2 * n - 1)) / (2 * n * (2 * n + 1)));
  return s + s * series;
}

real FN(asin)(real x) {
  real arc = small_arc(fabs(x));
  return copysign(fabs(x) > 0.5 ? plus_eighths(2, -2 * arc) : arc, x);
}

real FN(acos)(real x) {
  real arc = small_arc(fabs(x));
  return x > 0.5 ? 2 * arc : x < -0.5 ? plus_eighths(4, -2 * arc) : plus_eighths(2, -copysign(arc, x));
}

real FN(asinpi)(real x) { return FN(asin)(x) / PI.x; }
real FN(acospi)(real x) { return FN(acos)(x) / PI.x; }
real FN(atanpi)(real x) { return FN(atan)(x) / PI.x; }
real FN(atan2pi)(real y, real x) { return FN(atan2)(y, x) / PI.x; }
