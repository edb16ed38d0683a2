// Exponentials, logarithms, powers and the hyperbolic functions.

#include "real.h"

/// Beyond this e^x is zero or infinite.
#define EXP_LIMIT BY_PRECISION(110, 760)

/// e^x is 2^twos * (1 + head + tail).
typedef struct {
  int twos;
  real head, tail;
} exponential;

/// (e^x - 1 - x) / x^2, for |x| up to half of log 2.
HELPER real exp_series(real x) {
  const int terms = BY_PRECISION(7, 14);
  real series = 1 / factorial(terms);
  UNROLLED for (int n = terms - 1; n >= 2; --n) series = mad(series, x, 1 / factorial(n));
  return series;
}

HELPER exponential exponential_of(pair x) {
  real twos = rint(x.x * (1 / LN2.x));
  pair r = exact_sum(x.x - twos * LN2_SHORT.x, x.y - twos * LN2_SHORT.y);
  return (exponential){twos, r.x, mad(r.x * r.x, exp_series(r.x), mad(r.y, r.x, r.y))};
}

/// In two steps, because 2^twos may be out of range where the result is not.
HELPER real scaled(real x, int twos) { return x * two_to(twos >> 1) * two_to(twos - (twos >> 1)); }

#if BITS == 32
HELPER real scaled_exp(real x, int twos) { return scaled(1 + mad(x * x, exp_series(x), x), twos); }

SMALL real FN(exp_of_pair)(pair x, int twos) {
  real head = clamp(x.x, (real)-EXP_LIMIT, (real)EXP_LIMIT), n = rint(head * (1 / LN2.x));
  real rest = mad(n, -LN2_SHORT.x, head) + mad(n, -LN2_SHORT.y, head == x.x ? x.y : 0);
  return x.x == x.x ? scaled_exp(rest, (int)n + twos) : x.x;
}

real FN(exp2)(real x) {
  real head = clamp(x, -160.0, 160.0), n = rint(head);
  return x == x ? scaled_exp((head - n) * LN2.x, n) : x;
}
#else
real FN(exp_of_pair)(pair x, int twos) {
  if (!(fabs(x.x) < EXP_LIMIT))
    return x.x > 0 ? INF : x.x < 0 ? 0 : x.x;
  exponential e = exponential_of(x);
  pair sum = ordered_sum(1, e.head);
  return scaled(sum.x + (sum.y + e.tail), e.twos + twos);
}

real FN(exp2)(real x) { return FN(exp_of_pair)(pair_multiply(pair_of(x), LN2), 0); }
#endif

real FN(exp)(real x) { return FN(exp_of_pair)(pair_of(x), 0); }
real FN(exp10)(real x) { return FN(exp_of_pair)(pair_multiply(pair_of(x), LN10), 0); }

real FN(expm1)(real x) {
  if (!(fabs(x) < 50))
    return FN(exp)(x) - 1;
  if (fabs(x) < two_to(-FRACTION_BITS - 2))
    return x;
  exponential e = exponential_of(pair_of(x));
  pair sum = exact_sum(1 - two_to(-e.twos), e.head);
  return (sum.x + (sum.y + e.tail)) * two_to(e.twos);
}

/// x is 2^twos * (1 + rest), with 1 + rest between the roots of 1/2 and of 2.
typedef struct {
  real twos, rest;
} logarithm;

HELPER logarithm logarithm_of(real x) {
  // A denormal is a whole number of the smallest.
  word bits = magnitude_of(x);
  bool is_denormal = bits < LEADING_BIT;
  bits = is_denormal ? bits_of((real)bits) : bits;
  int twos = (signed_word)(bits - bits_of((real)M_SQRT1_2)) >> FRACTION_BITS;
  return (logarithm){twos - (is_denormal ? BIAS - 1 + FRACTION_BITS : 0),
                     from_bits(bits - ((word)twos << FRACTION_BITS)) - 1};
}

/// The sum of 2 z^(n - first) / (2n + 1) for n from `first`.
HELPER real odd_series(real z, int first) {
  const int last = BY_PRECISION(3, 10) + first;
  real series = (real)2 / (2 * last + 1);
  UNROLLED for (int n = last - 1; n >= first; --n) series = mad(series, z, (real)2 / (2 * n + 1));
  return series;
}

/// With s = f / (2 + f), log(1 + f) = 2 atanh(s), and 2s = f - sf.
HELPER real log_near_one(real f) {
  real s = f / (2 + f), z = s * s;
  return mad(s, mad(z, odd_series(z, 1), -f), f);
}

HELPER real unless_special(real x, real result) {
  return is_zero(x) ? -INF : has_sign(x) ? NOT_A_NUMBER : is_finite(x) ? result : x;
}

real FN(log)(real x) {
  logarithm l = logarithm_of(x);
  return unless_special(x, mad(l.twos, LN2_SHORT.x, mad(l.twos, LN2_SHORT.y, log_near_one(l.rest))));
}

real FN(log2)(real x) {
  logarithm l = logarithm_of(x);
  return unless_special(x, mad(log_near_one(l.rest), (real)M_LOG2E, l.twos));
}

real FN(log10)(real x) {
  logarithm l = logarithm_of(x);
  real small = l.twos * LOG10_2_SHORT.y + log_near_one(l.rest) * (real)M_LOG10E;
  return unless_special(x, l.twos * LOG10_2_SHORT.x + small);
}

real FN(log1p)(real x) {
  if (fabs(x) < 0.25)
    return fabs(x) < two_to(-FRACTION_BITS - 2) ? x : log_near_one(x);
  pair sum = exact_sum(1, x);
  real result = FN(log)(sum.x);
  return is_finite(result) ? result + sum.y / sum.x : result;
}

pair FN(log_as_pair)(real x) {
  logarithm l = logarithm_of(x);
  pair s = pair_divide(pair_of(l.rest), ordered_sum(2, l.rest)), z = pair_multiply(s, s);
  pair series = pair_add(TWO_THIRDS, pair_of(z.x * odd_series(z.x, 2)));
  pair near_one = pair_add(2 * s, pair_multiply(pair_multiply(s, z), series));
  return pair_add(pair_multiply(pair_of(l.twos), LN2), near_one);
}

/// For a float, five more bits are enough to keep a power within its bound.
HELPER pair log_for_power(real x) {
  if (BITS == 64)
    return FN(log_as_pair)(x);
  logarithm l = logarithm_of(x);
  real f = l.rest, s = f / (2 + f), z = s * s;
  pair back = exact_product(s, f);
  real error = 2 * (mad(s, -2, f) - back.x - back.y) / (2 + f);
  real tail = mad(s * z, mad(z, odd_series(z, 2), TWO_THIRDS.x), mad(error, z, error));
  pair head = ordered_sum(l.twos * LN2_SHORT.x, 2 * s);
  return ordered_sum(head.x, head.y + mad(l.twos, LN2_SHORT.y, tail));
}

/// |x|^y, or its y-th root, for a y that is not zero.
HELPER real power(real x, pair y, bool is_root) {
  pair l = log_for_power(fabs(x));
  real result = FN(exp_of_pair)(is_root ? pair_divide(l, y) : pair_multiply(l, y), 0);
  if (is_zero(x) || !is_finite(x) || !is_finite(y.x))
    result = (fabs(x) > 1) != has_sign(y.x) ? INF : 0;
  return x != x || y.x != y.x ? NOT_A_NUMBER : fabs(x) == 1 ? 1 : result;
}

HELPER pair pair_of_int(int n) { return exact_sum(n & ~0xfff, n & 0xfff); }

real FN(pow)(real x, real y) {
  if (is_zero(y) || x == 1)
    return 1;
  if (has_sign(x) && !is_zero(x) && is_finite(x) && y != trunc(y))
    return NOT_A_NUMBER;
  real size = power(x, pair_of(y), false);
  return is_odd(y) ? copysign(size, x) : size;
}

real FN(powr)(real x, real y) {
  if (is_zero(y))
    return is_zero(x) || has_sign(x) || !is_finite(x) ? NOT_A_NUMBER : 1;
  return (has_sign(x) && !is_zero(x)) || (x == 1 && !is_finite(y)) ? NOT_A_NUMBER : power(x, pair_of(y), false);
}

real FN(pown)(real x, int n) {
  real size = n ? power(x, pair_of_int(n), false) : 1;
  return n & 1 ? copysign(size, x) : size;
}

real FN(rootn)(real x, int n) {
  if (n == 0 || (has_sign(x) && !is_zero(x) && !(n & 1)))
    return NOT_A_NUMBER;
  real size = power(x, pair_of_int(n), true);
  return n & 1 ? copysign(size, x) : size;
}

real FN(cbrt)(real x) { return copysign(power(x, pair_of(3), true), x); }

/// From here on e^-x is lost beside e^x.
#define ONE_SIDED 20

real FN(sinh)(real x) {
  if (fabs(x) > ONE_SIDED)
    return copysign(FN(exp_of_pair)(pair_of(fabs(x)), -1), x);
  real t = FN(expm1)(fabs(x));
  return fabs(x) < two_to(-FRACTION_BITS) ? x : copysign(0.5 * (t + t / (t + 1)), x);
}

real FN(cosh)(real x) {
  real half_power = FN(exp_of_pair)(pair_of(fabs(x)), -1);
  return fabs(x) > ONE_SIDED ? half_power : half_power + 0.25 / half_power;
}

#if BITS == 32
DECLARE_GLSL(Exp);

/// Below 1, a part of Lambert's continued fraction. From there on, the result
/// shows less than a third of the error that Vulkan allows its exponential.
real FN(tanh)(real x) {
  real a = fmin(fabs(x), ONE_SIDED), z = a * a;
  real above = a * z * mad(mad(z, 27, 2772), z, 45045), below = mad(mad(mad(z, 28, 3150), z, 62370), z, 135135);
  real size = (a < 1 ? a : 1) - (a < 1 ? above : 2) / (a < 1 ? below : GLSL(Exp, 2 * a) + 1);
  return !(fabs(x) >= 0x1p-12) ? x : copysign(size, x);
}
#else
real FN(tanh)(real x) {
  real t = FN(expm1)(2 * fabs(x));
  return fabs(x) < two_to(-FRACTION_BITS) ? x : copysign(fabs(x) > ONE_SIDED ? 1 : t / (t + 2), x);
}
#endif

real FN(asinh)(real x) {
  real a = fabs(x);
  if (a > two_to(FRACTION_BITS))
    return copysign(FN(log)(a) + LN2.x, x);
  return a < two_to(-FRACTION_BITS) ? x : copysign(FN(log1p)(a + a * a / (1 + FN(sqrt)(1 + a * a))), x);
}

real FN(acosh)(real x) {
  if (x > two_to(FRACTION_BITS))
    return FN(log)(x) + LN2.x;
  real t = x - 1;
  return x < 1 ? NOT_A_NUMBER : FN(log1p)(t + FN(sqrt)(2 * t + t * t));
}

real FN(atanh)(real x) {
  real a = fabs(x);
  if (!(a < 1))
    return a == 1 ? copysign(INF, x) : NOT_A_NUMBER;
  return a < two_to(-FRACTION_BITS) ? x : copysign(0.5 * FN(log1p)(2 * a / (1 - a)), x);
}
