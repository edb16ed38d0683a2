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

typedef struct {
  word high, low;
} wide;

/// Sets the lowest bit if any that is lost was set.
HELPER wide shift_down(wide x, uint count) {
  if (count >= 2 * BITS)
    return (wide){0, (x.high | x.low) != 0};
  if (count >= BITS) {
    x = (wide){0, x.high | (x.low != 0)};
    count -= BITS;
  }
  uint back = BITS - 1 - count;
  return (wide){x.high >> count, x.high << 1 << back | x.low >> count | (x.low << 1 << back != 0)};
}

HELPER wide negated(wide x) { return (wide){~x.high + (x.low == 0), -x.low}; }

real FN(fma)(real x, real y, real z) {
  if (!is_ordinary(x) || !is_ordinary(y))
    return is_ordinary(z) && is_finite(x) && is_finite(y) ? z : x * y + z;
  if (!is_finite(z))
    return z;
  // Both terms have their units at bit 2 * BITS - 4, which leaves room for a
  // carry and a sign.
  unpacked a = unpack(x), b = unpack(y), c = unpack(z);
  word first = a.significand << (BITS - 1 - FRACTION_BITS), second = b.significand << (BITS - 3 - FRACTION_BITS);
  wide product = {mul_hi(first, second), first * second};
  wide addend = {is_zero(z) ? 0 : c.significand << (BITS - 4 - FRACTION_BITS), 0};
  int of_product = a.exponent + b.exponent, of_addend = is_zero(z) ? of_product : c.exponent;
  int exponent = max(of_product, of_addend);
  product = shift_down(product, exponent - of_product);
  addend = shift_down(addend, exponent - of_addend);

  bool is_negative = has_sign(x) != has_sign(y);
  if (is_negative != has_sign(z))
    addend = negated(addend);
  wide sum = {product.high + addend.high + (product.low + addend.low < product.low), product.low + addend.low};
  if (sum.high & SIGN_BIT) {
    sum = negated(sum);
    is_negative = !is_negative;
  }
  if (!sum.high && !sum.low)
    return 0;
  int excess = BITS - clz(sum.high);
  real size = from_integer(shift_down(sum, excess).low, exponent - (2 * BITS - 4) + excess);
  return is_negative ? -size : size;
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
