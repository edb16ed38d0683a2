// C's mathematical functions and HIP's additions, for the type REAL.

#include "Real.h"

#define SAME_1(name) DEFINE(T, NAME(name), (T x)) { return BASE(name)(x); }
#define SAME_2(name) DEFINE(T, NAME(name), (T x, T y)) { return BASE(name)(x, y); }

#ifdef __AMDGCN__
#define UNARY(name) T BASE(name)(T); SAME_1(name)
#define BINARY(name) T BASE(name)(T, T); SAME_2(name)
#else
#define UNARY SAME_1
#define BINARY SAME_2
#endif

// clang-format off
UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh)
UNARY(cbrt) UNARY(cos) UNARY(cosh) UNARY(cospi) UNARY(erf) UNARY(erfc)
UNARY(exp) UNARY(exp10) UNARY(exp2) UNARY(expm1) UNARY(lgamma) UNARY(log)
UNARY(log10) UNARY(log1p) UNARY(log2) UNARY(logb) UNARY(rsqrt) UNARY(sin)
UNARY(sinh) UNARY(sinpi) UNARY(tan) UNARY(tanh) UNARY(tgamma)
BINARY(atan2) BINARY(fdim) BINARY(fmod) BINARY(hypot) BINARY(nextafter)
BINARY(pow) BINARY(remainder)

// Every target has an instruction for these.
#define EXACT(name) JOIN(__builtin_, NAME(name))
#define EXACT_1(name) DEFINE(T, NAME(name), (T x)) { return EXACT(name)(x); }
#define EXACT_2(name) DEFINE(T, NAME(name), (T x, T y)) { return EXACT(name)(x, y); }
EXACT_1(ceil) EXACT_1(fabs) EXACT_1(floor) EXACT_1(rint) EXACT_1(round)
EXACT_1(sqrt) EXACT_1(trunc) EXACT_2(copysign) EXACT_2(fmax) EXACT_2(fmin)

DEFINE(T, NAME(nearbyint), (T x)) { return EXACT(rint)(x); }
DEFINE(T, NAME(fma), (T x, T y, T z)) { return EXACT(fma)(x, y, z); }
DEFINE(long, NAME(lrint), (T x)) { return EXACT(rint)(x); }
DEFINE(long, NAME(llrint), (T x)) { return EXACT(rint)(x); }
DEFINE(long, NAME(lround), (T x)) { return EXACT(round)(x); }
DEFINE(long, NAME(llround), (T x)) { return EXACT(round)(x); }
DEFINE(int, NAME(ilogb), (T x)) { return ilogb(x); }
DEFINE(T, NAME(ldexp), (T x, int n)) { return ldexp(x, n); }
DEFINE(T, NAME(scalbn), (T x, int n)) { return ldexp(x, n); }
DEFINE(T, NAME(scalbln), (T x, long n)) { return ldexp(x, (int)clamp(n, -9999L, 9999L)); }
DEFINE(T, NAME(powi), (T x, int n)) { return pown(x, n); }
DEFINE(T, NAME(nan), (const char *payload)) { return NAN; }
DEFINE(T, NAME(rcbrt), (T x)) { return 1 / cbrt(x); }
DEFINE(T, NAME(rhypot), (T x, T y)) { return 1 / hypot(x, y); }
// clang-format on

// The second result is private, because runtimes lack the generic overloads.
DEFINE(T, NAME(frexp), (T x, int *exponent)) {
  int second;
  T first = frexp(x, &second);
  return *exponent = second, first;
}
DEFINE(T, NAME(modf), (T x, T *whole)) {
  *whole = EXACT(trunc)(x);
  return EXACT(copysign)(isinf(x) ? 0 : x - EXACT(trunc)(x), x);
}
DEFINE(T, NAME(remquo), (T x, T y, int *quotient)) {
  int second;
  T first = remquo(x, y, &second);
  return *quotient = second, first;
}
DEFINE(void, NAME(sincos), (T x, T *sine, T *cosine)) {
  *sine = BASE(sin)(x), *cosine = BASE(cos)(x);
}
DEFINE(void, NAME(sincospi), (T x, T *sine, T *cosine)) {
  *sine = BASE(sinpi)(x), *cosine = BASE(cospi)(x);
}

static T length_of(int count, const T *parts) {
  T sum = 0;
  for (int i = 0; i < count; ++i)
    sum = hypot(sum, parts[i]);
  return sum;
}

// clang-format off
DEFINE(T, NAME(norm3d), (T x, T y, T z)) { return hypot(hypot(x, y), z); }
DEFINE(T, NAME(rnorm3d), (T x, T y, T z)) { return 1 / hypot(hypot(x, y), z); }
DEFINE(T, NAME(norm4d), (T x, T y, T z, T w)) { return hypot(hypot(x, y), hypot(z, w)); }
DEFINE(T, NAME(rnorm4d), (T x, T y, T z, T w)) { return 1 / hypot(hypot(x, y), hypot(z, w)); }
DEFINE(T, CHOOSE(normf, __gpucc_norm), (int count, const T *parts)) { return length_of(count, parts); }
DEFINE(T, NAME(rnorm), (int count, const T *parts)) { return 1 / length_of(count, parts); }

#define ROUNDED(name) JOIN(CHOOSE(__f, __d), name##_rn)
T ROUNDED(add)(T x, T y) { return x + y; }
T ROUNDED(sub)(T x, T y) { return x - y; }
T ROUNDED(mul)(T x, T y) { return x * y; }
T ROUNDED(div)(T x, T y) { return x / y; }
T ROUNDED(rcp)(T x) { return 1 / x; }
T ROUNDED(sqrt)(T x) { return EXACT(sqrt)(x); }
T CHOOSE(__fmaf_rn, __fma_rn)(T x, T y, T z) { return EXACT(fma)(x, y, z); }
// clang-format on
