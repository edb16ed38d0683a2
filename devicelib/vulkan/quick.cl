// The native_ functions, and the relaxed_ ones that fast-math takes, as the
// instructions of GLSL.std.450. A half_ function is here only where Vulkan's
// precision is enough for it. Any that is missing gets the full function.

#include "real.h"

DECLARE_GLSL(Cos);
DECLARE_GLSL(Exp);
DECLARE_GLSL(Exp2);
DECLARE_GLSL(InverseSqrt);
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

SMALL real FN(relaxed_fma)(real x, real y, real z) { return mad(x, y, z); }

SMALL real FN(fast_length)(real4 p) { return GLSL(Sqrt, dot(p, p)); }

SMALL real4 FN(fast_normalize)(real4 p) {
  real square = dot(p, p);
  return square == 0 ? p : p * GLSL(InverseSqrt, square);
}
