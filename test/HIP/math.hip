// Every mathematical function, in float and double, against the host's library.

// RUN: %passes-at -O2
// RUN: %for-amd

#include "Inputs/check.h"
#include <complex>
#include <hip/hip_math_constants.h>
#include <limits>

static_assert(HIP_PI == M_PI && HIP_2_OVER_PI == M_2_PI && HIP_SQRT_TWO == M_SQRT2 && HIP_SQRT_HALF == M_SQRT1_2);
static_assert(HIP_L2E == M_LOG2E && HIP_LN2 == M_LN2 && HIP_LNT == M_LN10 && HIP_LG2_F * HIP_L2T_F == 1);

constexpr int Points = 24;

// The device's side of each is written for both types; the host's is in long double.
#define SAME(name, low, high) CASE(name, name##f(x), name(x), name##l(x), low, high)
#define SAME2(name, low, high) CASE(name, name##f(x, y), name(x, y), name##l(x, y), low, high)
#define OWN(name, reference, low, high) CASE(name, name##f(x), name(x), reference, low, high)
#define EITHER(name, call, reference, low, high) CASE(name, call, call, reference, low, high)
#define CASES                                                                                     \
  SAME(acos, -1, 1) SAME(acosh, 1, 9) SAME(asin, -1, 1) SAME(asinh, -9, 9) SAME(atan, -9, 9)      \
  SAME(atanh, -.9, .9) SAME(cbrt, -9, 9) SAME(ceil, -9, 9) SAME(cos, -900, 900) SAME(cosh, -9, 9) \
  SAME(erf, -3, 3) SAME(erfc, -3, 5) SAME(exp, -9, 9) SAME(exp10, -9, 9) SAME(exp2, -9, 9)        \
  SAME(expm1, -1, 1) SAME(fabs, -9, 9) SAME(floor, -9, 9) SAME(lgamma, 3, 9) SAME(log, .1, 9)     \
  SAME(log10, .1, 9) SAME(log1p, -.5, 9) SAME(log2, .1, 9) SAME(logb, .1, 9) SAME(rint, -9, 9)    \
  SAME(nearbyint, -9, 9) SAME(round, -9, 9) SAME(sin, -900, 900) SAME(sinh, -9, 9)                \
  SAME(sqrt, 0, 9) SAME(tan, -1, 1) SAME(tanh, -3, 3) SAME(tgamma, .5, 9) SAME(trunc, -9, 9)      \
  SAME(ilogb, .1, 99) SAME(lrint, -9, 9) SAME(llround, -9, 9)                                     \
  SAME(j0, -40, 40) SAME(j1, -40, 40) SAME(y0, .3, 40) SAME(y1, .3, 40)                           \
  SAME2(atan2, -9, 9) SAME2(copysign, -9, 9) SAME2(fdim, -9, 9) SAME2(fmax, -9, 9)                \
  SAME2(fmin, -9, 9) SAME2(fmod, -99, 99) SAME2(hypot, -9, 9) SAME2(pow, .1, 9)                   \
  SAME2(remainder, -99, 99)                                                                       \
  OWN(rsqrt, 1 / sqrtl(x), .1, 9) OWN(rcbrt, 1 / cbrtl(x), .1, 9)                                 \
  OWN(sinpi, sinl(M_PIl * x), -.4, .4) OWN(cospi, cosl(M_PIl * x), -.4, .4)                       \
  OWN(erfcx, expl(x * x) * erfcl(x), -3, 30) OWN(normcdf, erfcl(-x / sqrtl(2)) / 2, -9, 4)        \
  OWN(erfinv, solve(erfl, x), -.999, .999) OWN(erfcinv, solve(erfcl, x), 1e-9, 1.99)              \
  OWN(normcdfinv, -sqrtl(2) * solve(erfcl, 2 * x), 1e-9, .999)                                    \
  OWN(cyl_bessel_i0, besselI(0, x), -30, 30) OWN(cyl_bessel_i1, besselI(1, x), -30, 30)           \
  CASE(jn, jnf(5, x), jn(5, x), jnl(5, x), -12, 12) CASE(yn, ynf(3, x), yn(3, x), ynl(3, x), 3, 12) \
  CASE(ldexp, ldexpf(x, 9), scalbn(x, 9), x * 512, -9, 9)                                         \
  CASE(norm3d, norm3df(x, y, 2), norm3d(x, y, 2), sqrtl(x * x + y * y + 4), -9, 9)                \
  CASE(fma, fmaf(x, y, 100), fma(x, y, 100.), x * y + 100, -9, 9)                                 \
  EITHER(std::sin, std::sin(x), sinl(x), -900, 900) EITHER(std::exp, std::exp(x), expl(x), -9, 9) \
  EITHER(std::pow, std::pow(x, 3), powl(x, 3), -9, 9) EITHER(abs, abs(x), fabsl(x), -9, 9)        \
  EITHER(std::fmod, std::fmod(x, y), fmodl(x, y), -99, 99)                                        \
  EITHER(std::min, std::min(x, y), fminl(x, y), -9, 9) EITHER(max, max(x, 1), fmaxl(x, 1), -9, 9) \
  EITHER(complex, (std::complex<T>(x, 1) / std::complex<T>(3, 4)).real(), (3 * x + 4) / 25, 0, 9) \
  EITHER(polar, std::abs(std::complex<T>(x, y) * std::complex<T>(0, 2)), 2 * hypotl(x, y), -9, 9)

long double solve(long double (*function)(long double), long double y) {
  long double low = -9, high = 9, rising = function(high) - function(low);
  for (int step = 0; step < 90; ++step)
    ((function((low + high) / 2) - y) * rising < 0 ? low : high) = (low + high) / 2;
  return low;
}

long double besselI(int order, long double x) {
  long double sum = 0;
  for (int k = 0; k < 400; ++k)
    sum += expl(x * cosl(M_PIl * k / 200)) * cosl(order * M_PIl * k / 200);
  return sum / 400;
}

template <class T> __global__ void evaluate(const T *in, T *out) {
  T x, y = 2.75;
  int at = blockIdx.x;
#define CASE(name, single, wide, ...)                                                             \
  x = in[at];                                                                                     \
  if constexpr (sizeof(T) == 4) out[at] = single; else out[at] = wide;                            \
  at += Points;
  CASES
#undef CASE
}

template <class T> void compare() {
  T *in = allocate<T>(100 * Points), *out = allocate<T>(100 * Points);
  int at = 0;
#define CASE(name, single, wide, reference, low, high)                                            \
  for (int i = 0; i < Points; ++i)                                                                \
    in[at++] = low + (high - (low)) * (i / (Points - 1.0));
  CASES
#undef CASE
  evaluate<<<Points, 1>>>(in, out);
  waitForKernels();

  at = 0;
  auto check = [&](const char *name, long double (*reference)(long double, long double)) {
    for (int i = 0; i < Points; ++i, ++at) {
      // The Bessel functions have a small absolute error near their zeros.
      long double right = reference(in[at], 2.75), floor = strchr("jy", *name) ? 0.5 : 0;
      if (!(fabsl(out[at] - right) <= 16 * std::numeric_limits<T>::epsilon() * fmaxl(fabsl(right), floor)))
        ++Failures, printf("%s(%.9g) in %zu bytes is %.17g, not %.17Lg\n", name, in[at], sizeof(T), out[at], right);
    }
  };
#define CASE(name, single, wide, reference, ...)                                                  \
  check(#name, [](long double x, long double y) -> long double { return reference; });
  CASES
}

__global__ void others() {
  int exponent, quotient;
  float whole, sine, cosine, x = hide(2.75f);
  HOLDS(std::frexp(x, &exponent) == 0.6875f && exponent == 2);
  HOLDS(std::modf(-x, &whole) == -0.75f && whole == -2);
  HOLDS(remquof(x, 1, &quotient) == -0.25f && quotient == 3);
  sincosf(x, &sine, &cosine);
  HOLDS(sine == sinf(x) && cosine == cosf(x));
  HOLDS(isnan(nanf("")) && std::isinf(x / hide(0.f)) && isfinite(x) && signbit(-x));
  HOLDS(fmaf(hide(1 + 0x1p-23f), 1 + 0x1p-23f, -1 - 0x1p-22f) == 0x1p-46f);
  HOLDS(__isnanf(hide(NAN)) && !__isnan(x) && __isinff(x / hide(0.f)) && __finite(x) && __signbitf(-x));
  HOLDS(__bitextract_u64(hide(0xabcULL << 40), 44, 4) == 0xb && __bitinsert_u64(hide(~0ULL), 2, 60, 2) >> 56 == 0xef);
  __shared__ float extreme;
  extreme = 1;
  HOLDS(unsafeAtomicMax(&extreme, 3) == 1 && safeAtomicMin(&extreme, 2) == 3 && __ldcs(&extreme) == 2);
  HOLDS(isinf(erfinvf(hide(1.f))) && isnan(erfinvf(x)) && isnan(y0f(-x)));
  HOLDS(nextafterf(x, 3) == x + 0x1p-22f);
  HOLDS(fabsf(__sinf(x) - sinf(x)) < 1e-3f && fabsf(__expf(x) - expf(x)) < 1e-3f);
  HOLDS(fabsf(__logf(x) - logf(x)) < 1e-3f && fabsf(__fdividef(1, x) - 1 / x) < 1e-3f);
  HOLDS(__saturatef(x) == 1 && __saturatef(-x) == 0 && __saturatef(nanf("")) == 0);
  // A fused operation would keep the bit that the product loses.
  float near = hide(1 + 0x1p-12f);
  HOLDS(__fadd_rn(__fmul_rn(near, near), -1) == 0x1p-11f);
  HOLDS(__fmaf_rn(near, near, -1) == 0x1p-11f + 0x1p-24f);
}

int main() {
  compare<float>();
  compare<double>();
  others<<<1, 1>>>();
  return verdict();
}
