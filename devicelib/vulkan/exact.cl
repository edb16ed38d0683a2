// The functions whose result is exact, or correctly rounded. Most work on the
// bits, so a device's treatment of denormals does not matter to them.
//
// A built-in that also stores a result through a pointer has a NAME_second.

#include "real.h"

/// bits * 2^(exponent - BITS + 1), to nearest. The top bit is set, and so is the
/// lowest if any further ones were.
HELPER real rounded(word bits, int exponent) {
  if (exponent > BIAS)
    return INF;
  int biased = max(exponent + BIAS, 1);
  int dropped = BITS - 1 - FRACTION_BITS + biased - (exponent + BIAS);
  if (dropped > BITS)
    return 0;
  word kept = bits >> 1 >> (dropped - 1), rest = bits << (BITS - dropped);
  kept += rest > SIGN_BIT - (kept & 1);
  return from_bits(((word)(biased - 1) << FRACTION_BITS) + kept);
}

/// integer * 2^exponent.
HELPER real from_integer(word integer, int exponent) {
  int zeros = clz(integer);
  return integer ? rounded(integer << zeros, exponent + BITS - 1 - zeros) : 0;
}

HELPER bool is_ordinary(real x) { return is_finite(x) && !is_zero(x); }

real FN(ldexp)(real x, int n) {
  unpacked u = unpack(x);
  int exponent = u.exponent + clamp(n, -4 * BIAS, 4 * BIAS);
  return is_ordinary(x) ? copysign(rounded(u.significand << (BITS - 1 - FRACTION_BITS), exponent), x) : x;
}

real FN(frexp)(real x) {
  word bits = unpack(x).significand + ((word)(BIAS - 2) << FRACTION_BITS);
  return is_ordinary(x) ? copysign(from_bits(bits), x) : x;
}

int FN(frexp_second)(real x) { return is_ordinary(x) ? unpack(x).exponent + 1 : 0; }

int FN(ilogb)(real x) {
  return is_ordinary(x) ? unpack(x).exponent : is_zero(x) ? FP_ILOGB0 : is_nan(x) ? FP_ILOGBNAN : INT_MAX;
}

real FN(logb)(real x) { return is_ordinary(x) ? unpack(x).exponent : is_zero(x) ? -INF : fabs(x); }

real FN(nextafter)(real x, real y) {
  if (is_nan(x) || is_nan(y))
    return NOT_A_NUMBER;
  if (is_zero(x))
    return is_zero(y) ? y : copysign(from_bits(1), y);
  bool inwards = has_sign(x) != has_sign(y) || magnitude_of(y) < magnitude_of(x);
  return bits_of(x) == bits_of(y) ? y : from_bits(inwards ? bits_of(x) - 1 : bits_of(x) + 1);
}

SMALL real FN(round)(real x) {
  real whole = trunc(x);
  return fabs(x - whole) >= 0.5 ? whole + copysign(1, x) : whole;
}

SMALL real FN(modf)(real x) { return copysign(fabs(x) == INF ? 0 : x - trunc(x), x); }
SMALL real FN(modf_second)(real x) { return trunc(x); }

SMALL real FN(fract)(real x) {
  if (!is_ordinary(x))
    return is_nan(x) ? x : copysign(0, x);
  return fmin(x - floor(x), from_bits(bits_of(1) - 1));
}
SMALL real FN(fract_second)(real x) { return floor(x); }

SMALL real FN(fdim)(real x, real y) { return x <= y ? 0 : x - y; }
SMALL real FN(maxmag)(real x, real y) { return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y); }
SMALL real FN(minmag)(real x, real y) { return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y); }

typedef struct {
  real rest;
  /// Its low bits.
  uint quotient;
} division;

/// Long division of |x| by |y|, as many bits at a time as a word has room for.
HELPER division divide_whole(real x, real y, bool to_nearest) {
  if (!is_finite(x) || is_nan(y) || is_zero(y))
    return (division){NOT_A_NUMBER, 0};
  unpacked a = unpack(x), b = unpack(y);
  if (is_zero(x) || !is_finite(y) || a.exponent < b.exponent - 1)
    return (division){x, 0};
  // In units of half y's last place, so that an x just below y takes part.
  word divisor = b.significand * 2, rest = a.significand;
  uint quotient = 0;
  for (int left = a.exponent - b.exponent + 1; left > 0;) {
    int step = min(left, BITS - FRACTION_BITS - 2);
    word digit = (rest << step) / divisor;
    rest = (rest << step) - digit * divisor;
    quotient = (quotient << step) + digit;
    left -= step;
  }
  bool goes_up = to_nearest && 2 * rest + (quotient & 1) > divisor;
  real size = from_integer(goes_up ? divisor - rest : rest, b.exponent - FRACTION_BITS - 1);
  return (division){has_sign(x) != goes_up ? -size : size, quotient + goes_up};
}

real FN(fmod)(real x, real y) { return divide_whole(x, y, false).rest; }
real FN(remainder)(real x, real y) { return divide_whole(x, y, true).rest; }

int FN(remquo_second)(real x, real y) {
  int low = divide_whole(x, y, true).quotient & 127;
  return has_sign(x) != has_sign(y) ? -low : low;
}

/// As exact_product, for numbers that cannot overflow. Halves that are rounded
/// leave no error in a double either.
HELPER pair whole_product(real a, real b) {
  const word half_way = (word)1 << FRACTION_BITS / 2;
  real a1 = upper_half(from_bits(bits_of(a) + half_way)), a2 = a - a1;
  real b1 = upper_half(from_bits(bits_of(b) + half_way)), b2 = b - b1;
  real product = a * b;
  return (pair)(product, mad(a2, b2, mad(a2, b1, mad(a1, b2, mad(a1, b1, -product)))));
}

/// Works on numbers near 1, where sums and products have exact errors.
HELPER real emulated_fma(real x, real y, real z) {
  unpacked a = unpack(x), b = unpack(y), c = unpack(z);
  int exponent = a.exponent + b.exponent;
  // Further down, only the addend's sign counts. Further up, only the addend.
  int gap = clamp(c.exponent - exponent, -3 * FRACTION_BITS, FRACTION_BITS + 6);
  pair product = whole_product(copysign(fraction_of(a), x), copysign(fraction_of(b), y));
  pair high = exact_sum(product.x, is_zero(z) ? 0 : copysign(fraction_of(c), z) * two_to(gap));
  pair sum = exact_sum(high.x, made_odd(exact_sum(high.y, product.y)));

  // What is left over matters if a denormal has to be rounded again.
  word bits = (bits_of(sum.x) << (BITS - 1 - FRACTION_BITS) | SIGN_BIT) >> 1;
  bits += sum.y == 0 ? 0 : has_sign(sum.y) == has_sign(sum.x) ? 1 : -1;
  exponent += (int)(magnitude_of(sum.x) >> FRACTION_BITS) - BIAS - (BITS - 2);
  real result = sum.x == 0 ? 0 : copysign(from_integer(bits, exponent), sum.x);

  if (!is_finite(x) || !is_finite(y))
    return x * y + z;
  if (is_zero(x) || is_zero(y))
    return is_zero(z) ? x * y + z : z;
  return !is_finite(z) || (!is_zero(z) && gap == FRACTION_BITS + 6) ? z : result;
}

__attribute__((const)) uint __vk_fused_widths(void);
__attribute__((const)) real BY_PRECISION(__glsl_Fma_f32, __glsl_Fma_f64)(real, real, real);

real FN(fma)(real x, real y, real z) {
  if (__vk_fused_widths() & BITS)
    return BY_PRECISION(__glsl_Fma_f32, __glsl_Fma_f64)(x, y, z);
  return emulated_fma(x, y, z);
}

// A quotient and a root are first estimated. The remainder that this leaves is
// small, so the low word of its terms is enough to compute it exactly.

/// x * 2^(FRACTION_BITS + more), for an x from 1/4 on.
HELPER word as_fixed_point(real x, int more) {
  word bits = bits_of(x);
  return ((bits & (LEADING_BIT - 1)) | LEADING_BIT) << ((int)(bits >> FRACTION_BITS) - BIAS + more);
}

/// rest * factor / 2^FRACTION_BITS, rounded down, and at most one out.
HELPER signed_word correction(signed_word rest, float factor) {
  return (int)floor((int)(rest >> (FRACTION_BITS - 20)) * factor * 0x1p-20f);
}

real FN(divide)(real x, real y) {
  word sign = (bits_of(x) ^ bits_of(y)) & SIGN_BIT;
  if (!is_ordinary(x) || !is_ordinary(y)) {
    bool is_undefined = is_nan(x) || is_nan(y) || magnitude_of(x) == magnitude_of(y);
    return from_bits(sign | bits_of(is_undefined ? NOT_A_NUMBER : !is_finite(x) || is_zero(y) ? INF : 0));
  }
  unpacked a = unpack(x), b = unpack(y);
  float rough = native_recip((float)fraction_of(b));
  real inverse = rough;
  UNROLLED for (int i = 0; i < BY_PRECISION(0, 2); ++i) inverse = mad(inverse, mad(-fraction_of(b), inverse, 1), inverse);

  word whole = a.significand << (FRACTION_BITS + 3), quotient = as_fixed_point(fraction_of(a) * inverse, 3);
  quotient += correction(whole - quotient * b.significand, rough);
  signed_word rest = whole - quotient * b.significand, divisor = b.significand;
  quotient += rest < 0 ? -1 : rest >= divisor;
  bool is_exact = rest == 0 || rest == divisor || rest == -divisor;
  return from_bits(sign | bits_of(from_integer(quotient | !is_exact, a.exponent - b.exponent - FRACTION_BITS - 3)));
}

__attribute__((const)) float __glsl_InverseSqrt_f32(float);

real FN(rounded_sqrt)(real x) {
  if (!is_ordinary(x) || has_sign(x))
    return has_sign(x) && !is_zero(x) ? NOT_A_NUMBER : x;
  unpacked u = unpack(x);
  int is_odd = u.exponent & 1;
  real a = fraction_of(u) * (1 + is_odd);
  float rough = __glsl_InverseSqrt_f32(a);
  real inverse = rough;
  UNROLLED for (int i = 0; i < BY_PRECISION(0, 2); ++i) inverse = mad(0.5 * inverse, mad(-a * inverse, inverse, 1), inverse);

  word whole = u.significand << (FRACTION_BITS + 2 + is_odd), root = as_fixed_point(a * inverse, 1);
  root += correction(whole - root * root, 0.25f * rough);
  signed_word rest = whole - root * root;
  root += rest < 0 ? -1 : rest > 2 * (signed_word)root;
  return from_integer(2 * root + (whole != root * root), (u.exponent >> 1) - FRACTION_BITS - 2);
}

/// The bits of a half. The modes are to nearest, towards zero, up and down.
SMALL uint FN(to_half)(real x, uint mode) {
  const uint infinity = 0x7c00;
  uint sign = has_sign(x) << 15;
  if (!is_ordinary(x))
    return sign | (is_zero(x) ? 0 : is_nan(x) ? 0x7e00 : infinity);
  unpacked u = unpack(x);
  int biased = max(u.exponent + 15, 1);
  int dropped = min(FRACTION_BITS - 10 + biased - (u.exponent + 15), FRACTION_BITS + 2);
  uint kept = ((biased - 1) << 10) + (u.significand >> dropped);
  word rest = u.significand << (BITS - dropped);
  bool is_outwards = mode == (sign ? 3 : 2);
  kept += mode == 0 ? rest > SIGN_BIT - (kept & 1) : is_outwards && rest;
  return sign | min(kept, mode == 0 || is_outwards ? infinity : infinity - 1);
}
