// Square roots, and the lengths of vectors.

#include "real.h"

DECLARE_GLSL(InverseSqrt);

#if BITS == 32
/// Vulkan's may be 4.5 ULP out, so one of Newton's steps follows.
real FN(sqrt)(real x) {
  const int lift = FRACTION_BITS + 2;
  bool is_small = x < 1;
  real a = x * (is_small ? two_to(2 * lift) : 0.25), inverse = GLSL(InverseSqrt, a), root = a * inverse;
  root = mad(0.5 * inverse, mad(-root, root, a), root);
  return a > 0 && a < INF ? root * (is_small ? two_to(-lift) : 2) : x < 0 ? NOT_A_NUMBER : a;
}
#else
SMALL real FN(sqrt)(real x) { return FN(rounded_sqrt)(x); }
#endif

SMALL real FN(rsqrt)(real x) {
#if BITS == 32
  return x < 0 ? NOT_A_NUMBER : x == 0 ? copysign(INF, x) : GLSL(InverseSqrt, x);
#else
  return 1 / FN(sqrt)(x);
#endif
}

HELPER real largest_of(real4 p) {
  p = fabs(p);
  return fmax(fmax(p.x, p.y), fmax(p.z, p.w));
}

/// The exponent of a factor that keeps the squares of a vector's lanes in range.
HELPER int rescaling(real largest) {
  const int far = BIAS / 2 - 4, step = BIAS * 3 / 4;
  return largest > two_to(far) ? -step : largest < two_to(FRACTION_BITS / 2 - far) ? step : 0;
}

real FN(length)(real4 p) {
  int twos = rescaling(largest_of(p));
  p *= two_to(twos);
  return FN(sqrt)(dot(p, p)) * two_to(-twos);
}

real FN(hypot)(real x, real y) { return fabs(x) == INF || fabs(y) == INF ? INF : FN(length)((real4)(x, y, 0, 0)); }

real4 FN(normalize)(real4 p) {
  real largest = largest_of(p);
  if (largest == INF)
    p = select(p * 0, copysign((real4)1, p), fabs(p) == INF);
  else
    p *= two_to(rescaling(largest));
  real square = dot(p, p);
  return square == 0 ? p : p / FN(sqrt)(square);
}
