// The error function and the gamma function.

#include "real.h"

/// For |x| up to 1.
HELPER real erf_near_zero(real x) {
  real series = 0;
  UNROLLED for (int n = BY_PRECISION(10, 18); n >= 0; --n)
    series = mad(series, -x * x, (real)M_2_SQRTPI / (factorial(n) * (2 * n + 1)));
  return x * series;
}

/// For x from 1/2. erfc(x) is x e^(-x^2) / pi times the integral over all t of
/// e^(-t^2) / (t^2 + x^2). The trapezoidal rule with a step of h misses that by
/// e^(-(pi/h)^2), and by the residue of the pole at ix while x is below pi/h.
static __attribute__((noinline)) real erfc_by_integral(real x) {
  const real h = BY_PRECISION(0.6875, 0.46875);
  if (x > 30)
    return 0;
  pair square = exact_product(x, x);
  real sum = 0;
  UNROLLED for (int n = BY_PRECISION(6, 13); n >= 0; --n) {
    real t = n * h;
    sum += (n ? 2 : 1) * __builtin_elementwise_exp(-t * t) / (t * t + square.x);
  }
  real result = FN(exp_of_pair)(-square, 0) * (x * sum * (h / PI.x));
  return x < PI.x / h ? result - 2 / FN(expm1)(x * (2 * PI.x / h)) : result;
}

real FN(erf)(real x) { return fabs(x) < 1 ? erf_near_zero(x) : copysign(1 - erfc_by_integral(fabs(x)), x); }

real FN(erfc)(real x) {
  if (fabs(x) < 0.5)
    return 1 - erf_near_zero(x);
  real tail = erfc_by_integral(fabs(x));
  return x < 0 ? 2 - tail : tail;
}

HELPER pair log_of_pair(pair x) { return pair_add(FN(log_as_pair)(x.x), pair_of(x.y / x.x)); }

/// log |gamma(x)|, for a moderate x that is not a pole. Stirling's series needs a
/// large argument, and gamma(x + 1) = x gamma(x) leads there.
static __attribute__((noinline)) pair log_gamma(real x) {
  // The Bernoulli numbers B(2n), divided by 2n (2n - 1).
  const real terms[] = {1.0 / 12,   -1.0 / 360,      1.0 / 1260, -1.0 / 1680,
                        1.0 / 1188, -691.0 / 360360, 1.0 / 156,  -3617.0 / 122400};
  pair z = pair_of(fabs(x)), product = pair_of(1);
  while (z.x < BY_PRECISION(7, 12)) {
    product = pair_multiply(product, z);
    z = pair_add(z, pair_of(1));
  }
  real inverse = 1 / z.x, series = 0;
  UNROLLED for (int n = BY_PRECISION(3, 7); n >= 0; --n) series = mad(series, inverse * inverse, terms[n]);
  pair sum = pair_multiply(pair_add(z, pair_of(-0.5)), log_of_pair(z));
  sum = pair_add(pair_add(sum, -z), pair_add(HALF_LOG_2PI, pair_of(series * inverse)));
  sum = pair_add(sum, -log_of_pair(product));
  if (x > 0)
    return sum;
  // gamma(x) gamma(-x) = -pi / (x sin(pi x)).
  return pair_add(pair_add(LOG_PI, -sum), -log_of_pair(exact_product(-x, fabs(FN(sinpi)(x)))));
}

HELPER bool is_pole(real x) { return x <= 0 && x == trunc(x); }
/// Where gamma(x) is 1/x.
HELPER bool is_tiny(real x) { return fabs(x) < two_to(-FRACTION_BITS - 3); }
HELPER int sign_of_gamma(real x) { return has_sign(x) && (x > -1 || is_odd(floor(x))) ? -1 : 1; }

real FN(tgamma)(real x) {
  if (is_tiny(x))
    return 1 / x;
  if (is_pole(x) || !(x < 200))
    return x > 0 ? INF : NOT_A_NUMBER;
  return sign_of_gamma(x) * FN(exp_of_pair)(log_gamma(x), 0);
}

real FN(lgamma)(real x) {
  if (is_tiny(x))
    return -FN(log)(fabs(x));
  if (!(x < two_to(FRACTION_BITS + 3)))
    return x * (FN(log)(x) - 1);
  return is_pole(x) ? INF : x == 1 || x == 2 ? 0 : log_gamma(x).x;
}

int FN(lgamma_r_second)(real x) { return is_nan(x) || (is_pole(x) && !is_tiny(x)) ? 0 : sign_of_gamma(x); }
