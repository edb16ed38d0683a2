// The inverse error functions and the Bessel functions, for the type REAL.
//
// AMD's library has most of them, and OpenCL has none. Ours are iterations and
// series, with no table of coefficients. The Bessel functions have a small
// absolute error, not a relative one, near their zeros.

#include "Real.h"

#define EPSILON CHOOSE(FLT_EPSILON, DBL_EPSILON)
#define PI CHOOSE(M_PI_F, M_PI)
#define TWO_BY_ROOT_PI CHOOSE(M_2_SQRTPI_F, M_2_SQRTPI)
#define ROOT_TWO CHOOSE(M_SQRT2_F, M_SQRT2)
#define HALF ((T)0.5f)

/// J_n(x) for n >= 1 and x > 0, from the continued fraction for J_k / J_(k-1),
/// where the recurrence upwards would be unstable.
static T bessel_j_downwards(int n, T x, T j0, T j1) {
  T ratio = 0, product = 1;
  for (int k = n + 40 + (int)(4 * sqrt((T)n)); k > 1; --k) {
    ratio = x / (2 * k - x * ratio);
    product *= k <= n ? ratio : 1;
  }
  // Start from whichever of the two is further from a zero.
  return product * (fabs(j1) > fabs(j0) ? j1 : j0 * x / (2 - x * ratio));
}

static T bessel_upwards(int n, T x, T order0, T order1) {
  for (int k = 1; k <= n && !isinf(order0); ++k) {
    T next = 2 * k / x * order1 - order0;
    order0 = order1, order1 = next;
  }
  return order0;
}

#ifdef __AMDGCN__
#define FROM_OCML(name, theirs)                                                \
  T BASE(theirs)(T);                                                           \
  DEFINE(T, NAME(name), (T x)) { return BASE(theirs)(x); }
// clang-format off
FROM_OCML(erfinv, erfinv) FROM_OCML(erfcinv, erfcinv) FROM_OCML(erfcx, erfcx)
FROM_OCML(normcdf, ncdf) FROM_OCML(normcdfinv, ncdfinv)
FROM_OCML(j0, j0) FROM_OCML(j1, j1) FROM_OCML(y0, y0) FROM_OCML(y1, y1)
FROM_OCML(cyl_bessel_i0, i0) FROM_OCML(cyl_bessel_i1, i1)
// clang-format on
#else

DEFINE(T, NAME(erfcx), (T x)) {
  if (x > 4) {
    T tail = x;
    for (int k = CHOOSE(12, 40); k > 0; --k)
      tail = x + HALF * k / tail;
    return HALF * TWO_BY_ROOT_PI / tail;
  }
  T square = x * x, result = exp(square) * erfc(x);
  return isinf(result) ? result : result + result * fma(x, x, -square);
}

/// Solves erf(x) = y for |y| <= 1/2, by Newton's method.
static T central_inverse(T y) {
  T x = y / TWO_BY_ROOT_PI;
  for (int step = 0; step < CHOOSE(4, 5); ++step)
    x -= (erf(x) - y) * exp(x * x) / TWO_BY_ROOT_PI;
  return x;
}

/// Solves log(erfc(x)) = log(y) for 0 <= y <= 1/2, which cannot underflow.
static T tail_inverse(T y) {
  T target = log(y), x = sqrt(-target);
  for (int step = 0; step < CHOOSE(5, 6) && y != 0; ++step) {
    T scaled = JOIN(hip_, NAME(erfcx))(x);
    x += (log(scaled) - x * x - target) * scaled / TWO_BY_ROOT_PI;
  }
  return x;
}

DEFINE(T, NAME(erfinv), (T y)) {
  return fabs(y) <= HALF ? central_inverse(y)
                         : copysign(tail_inverse(1 - fabs(y)), y);
}
DEFINE(T, NAME(erfcinv), (T y)) {
  return y <= HALF ? tail_inverse(y) : JOIN(hip_, NAME(erfinv))(1 - y);
}
DEFINE(T, NAME(normcdf), (T x)) {
  // In the tail, rounding x / sqrt(2) would spoil the exponential.
  if (x > -1 || x < -40)
    return HALF * erfc(-x / ROOT_TWO);
  T square = x * x;
  return HALF * JOIN(hip_, NAME(erfcx))(-x / ROOT_TWO) * exp(-HALF * square) *
         (1 - HALF * fma(x, x, -square));
}
DEFINE(T, NAME(normcdfinv), (T p)) {
  return -ROOT_TWO * JOIN(hip_, NAME(erfcinv))(2 * p);
}

/// Beyond this, the asymptotic series reach full precision.
#define FAR CHOOSE(10, 20)

typedef struct {
  T j, y;
} Bessel;

/// Hankel's series, for order 0 or 1.
static Bessel bessel_far(int order, T x) {
  T p = 1, q = 0, term = 1;
  for (int k = 1; k < 2 * FAR; k += 2) {
    term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
    q += term;
    term *= -(4 * order - (2 * k + 1) * (2 * k + 1)) / (8 * (k + 1) * x);
    p += term;
  }
  // The sine and cosine of x - (2 * order + 1) * pi / 4, times sqrt(2).
  T s = sin(x), c = cos(x), size = rsqrt(PI * x);
  T sine = order ? -s - c : s - c, cosine = order ? s - c : s + c;
  return (Bessel){size * (p * cosine - q * sine), size * (p * sine + q * cosine)};
}

/// Miller's recurrence gives every J_k, and Neumann's series over them gives Y.
/// The sums are nested products of the ratios J_k / J_(k-1).
static Bessel bessel_near(int order, T x) {
  T ratio = 0, norm = 0, even = 0, odd = 0;
  for (int k = 2 * (FAR + 8); k > 0; --k) {
    T gap = 2 * k - x * ratio;
    ratio = x / (gap == 0 ? EPSILON : gap);
    int m = k / 2;
    T sign = m % 2 ? -1 : 1;
    norm = ratio * (norm + (k % 2 ? 0 : 2));
    even = ratio * (even + (k % 2 ? 0 : sign / m));
    odd = ratio * (odd + (k % 2 && m ? sign * k / (m * (m + 1)) : 0));
  }
  T j0 = 1 / (1 + norm), j1 = j0 * ratio;
  T logarithm = log(HALF * x) + CHOOSE(0.57721566f, 0.5772156649015329);
  if (order)
    return (Bessel){j1, 2 / PI * ((logarithm - 1) * j1 - j0 / x - j0 * odd)};
  return (Bessel){j0, 2 / PI * j0 * (logarithm - 2 * even)};
}

static Bessel bessel(int order, T x) {
  if (x == 0 || isinf(x))
    return (Bessel){x == 0 && !order, x == 0 ? -INFINITY : 0};
  return x > FAR ? bessel_far(order, x) : bessel_near(order, x);
}

DEFINE(T, NAME(j0), (T x)) { return bessel(0, fabs(x)).j; }
DEFINE(T, NAME(j1), (T x)) { return copysign((T)1, x) * bessel(1, fabs(x)).j; }
DEFINE(T, NAME(y0), (T x)) { return x < 0 ? NAN : bessel(0, x).y; }
DEFINE(T, NAME(y1), (T x)) { return x < 0 ? NAN : bessel(1, x).y; }

static T bessel_i(int order, T x) {
  T sum = 1, term = 1;
  for (int k = 1; k < (x > FAR ? 2 * FAR : 3 * FAR); ++k) {
    term *= x > FAR ? ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * x)
                    : x * x / (4 * k * (k + order));
    sum += term;
  }
  if (x <= FAR)
    return order ? HALF * x * sum : sum;
  T root = exp(HALF * x);
  return isinf(root) ? root : root * rsqrt(2 * PI * x) * sum * root;
}

DEFINE(T, NAME(cyl_bessel_i0), (T x)) { return bessel_i(0, fabs(x)); }
DEFINE(T, NAME(cyl_bessel_i1), (T x)) { return copysign(bessel_i(1, fabs(x)), x); }
#endif

DEFINE(T, NAME(jn), (int n, T x)) {
  int order = abs(n);
  T sign = order % 2 && (n < 0) != (x < 0) ? -1 : 1;
  x = fabs(x);
  T j0 = JOIN(hip_, NAME(j0))(x), j1 = JOIN(hip_, NAME(j1))(x);
  return sign * (order == 0 || x > order ? bessel_upwards(order, x, j0, j1)
                                         : bessel_j_downwards(order, x, j0, j1));
}
DEFINE(T, NAME(yn), (int n, T x)) {
  return (n < 0 && n % 2 ? -1 : 1) *
         bessel_upwards(abs(n), x, JOIN(hip_, NAME(y0))(x), JOIN(hip_, NAME(y1))(x));
}
