// The native_ functions, and the relaxed_ ones that fast-math takes, as the
// instructions of GLSL.std.450. A half_ function is here only where Vulkan's
// precision is enough for it. Any that is missing gets the full function.

#include "real.h"

DECLARE_GLSL(InverseSqrt);

#if BITS == 64
/// Vulkan promises a double no more bits than a float, so Newton's steps follow.
SMALL real FN(relaxed_rsqrt)(real x) {
  real inverse = GLSL(InverseSqrt, x);
  UNROLLED for (int i = 0; i < 2; ++i) inverse = mad(0.5 * inverse, mad(-x * inverse, inverse, 1), inverse);
  return inverse;
}

SMALL real FN(relaxed_sqrt)(real x) {
  real inverse = FN(relaxed_rsqrt)(x), root = x * inverse;
  return x == 0 || x == INF ? x : mad(0.5 * inverse, mad(-root, root, x), root);
}
#else
DECLARE_GLSL(Acos);
DECLARE_GLSL(Asin);
DECLARE_GLSL(Atan);
DECLARE_GLSL(Cos);
DECLARE_GLSL(Exp);
DECLARE_GLSL(Exp2);
DECLARE_GLSL(Log);
DECLARE_GLSL(Log2);
DECLARE_GLSL(Sin);
DECLARE_GLSL(Sqrt);
DECLARE_GLSL(Tan);

#define QUICK(name, value)                                                     \
  SMALL real FN(native_##name)(real x) { return value; }                       \
  SMALL real FN(relaxed_##name)(real x) { return value; }
#define QUICK_AND_HALF(name, value)                                            \
  QUICK(name, value)                                                           \
  SMALL real FN(half_##name)(real x) { return value; }

QUICK(cos, GLSL(Cos, x))
QUICK(sin, GLSL(Sin, x))
QUICK(tan, GLSL(Tan, x))
QUICK(log, GLSL(Log, x))
QUICK(log2, GLSL(Log2, x))
QUICK(log10, GLSL(Log2, x) * (LN2.x / LN10.x))
QUICK_AND_HALF(exp, GLSL(Exp, x))
QUICK_AND_HALF(exp2, GLSL(Exp2, x))
QUICK_AND_HALF(exp10, GLSL(Exp2, x * (LN10.x / LN2.x)))
QUICK_AND_HALF(sqrt, GLSL(Sqrt, x))
QUICK_AND_HALF(rsqrt, GLSL(InverseSqrt, x))

SMALL real FN(native_powr)(real x, real y) { return GLSL(Exp2, y * GLSL(Log2, x)); }
SMALL real FN(relaxed_powr)(real x, real y) { return FN(native_powr)(x, y); }

SMALL real FN(relaxed_pow)(real x, real y) {
  real size = y == 0 ? 1 : x == 0 ? 0 : FN(native_powr)(fabs(x), y);
  return is_odd(y) ? copysign(size, x) : size;
}

// These are the formulas that OpenCL allows, or better ones.
#define RELAXED(name, value)                                                   \
  SMALL real FN(relaxed_##name)(real x) { return value; }

RELAXED(acos, GLSL(Acos, x))
RELAXED(asin, GLSL(Asin, x))
RELAXED(atan, GLSL(Atan, x))
RELAXED(acospi, GLSL(Acos, x) * (1 / PI.x))
RELAXED(asinpi, GLSL(Asin, x) * (1 / PI.x))
RELAXED(atanpi, GLSL(Atan, x) * (1 / PI.x))
RELAXED(cospi, GLSL(Cos, x * PI.x))
RELAXED(sinpi, GLSL(Sin, x * PI.x))
RELAXED(tanpi, GLSL(Tan, x * PI.x))
RELAXED(cbrt, x == 0 ? x : copysign(FN(native_powr)(fabs(x), 1 / 3.0), x))
RELAXED(cosh, 0.5 * (GLSL(Exp, x) + GLSL(Exp, -x)))

// Near zero, the formula would lose most of the bits.
#define NEAR_ZERO(series, formula) fabs(x) < 0x1p-5 ? mad(x * x, series, x) : formula

RELAXED(expm1, NEAR_ZERO(mad(x, 1 / 6.0, 0.5), GLSL(Exp, x) - 1))
RELAXED(log1p, NEAR_ZERO(mad(x, 1 / 3.0, -0.5), GLSL(Log, x + 1)))
RELAXED(sinh, NEAR_ZERO(x * (1 / 6.0), 0.5 * (GLSL(Exp, x) - GLSL(Exp, -x))))
RELAXED(tanh, NEAR_ZERO(x * (-1 / 3.0), 1 - 2 / (GLSL(Exp, 2 * fmin(x, 16)) + 1)))
RELAXED(atanh, NEAR_ZERO(x * (1 / 3.0), 0.5 * GLSL(Log, (1 + x) / (1 - x))))

SMALL real FN(relaxed_pown)(real x, int n) {
  real size = n == 0 ? 1 : x == 0 ? 0 : FN(native_powr)(fabs(x), n);
  return n & 1 ? copysign(size, x) : size;
}

SMALL real FN(fast_length)(real4 p) { return GLSL(Sqrt, dot(p, p)); }

SMALL real4 FN(fast_normalize)(real4 p) {
  real square = dot(p, p);
  return square == 0 ? p : p * GLSL(InverseSqrt, square);
}
#endif
