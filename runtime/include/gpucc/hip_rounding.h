// Rounds to the narrow formats in integer arithmetic, which is the same on the
// host and on every device.

#pragma once

#include "hip_attributes.h"

namespace __gpucc {
/// In the order of the suffixes _rn, _rz, _ru and _rd.
enum rounding { nearest, towards_zero, up, down };

template <class To, class From> __GPUCC_BOTH To bit_cast(From from) {
  To to;
  __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
  return to;
}

/// A float or a double, taken apart.
template <class Bits, int Digits, int Bias> struct number {
  template <class Real> __GPUCC_BOTH explicit number(Real value) {
    Bits bits = bit_cast<Bits>(value);
    is_negative = bits >> (8 * sizeof bits - 1);
    exponent = bits << 1 >> (Digits + 1);
    fraction = bits & ((Bits(1) << Digits) - 1);
  }
  __GPUCC_BOTH bool is_finite() const { return exponent != 2 * Bias + 1; }
  __GPUCC_BOTH bool is_nan() const { return !is_finite() && fraction; }
  __GPUCC_BOTH bool goes_out(rounding mode) const {
    return mode == (is_negative ? down : up);
  }

  /// The bits of its size in a format that has no largest exponent.
  __GPUCC_BOTH unsigned size_in(int digits, int bias, rounding mode) const {
    Bits all = exponent ? fraction | Bits(1) << Digits : fraction;
    int target = (exponent ? exponent : 1) - Bias + bias;
    int dropped = Digits - digits + (target < 1 ? 1 - target : 0);
    dropped = dropped < Digits + 2 ? dropped : Digits + 2;
    Bits rest = all & ((Bits(1) << dropped) - 1), tie = Bits(1)
                                                        << (dropped - 1);
    // The leading digit, and a carry from rounding, add to the exponent.
    unsigned kept =
        (target > 1 ? (target - 1) << digits : 0) + unsigned(all >> dropped);
    return kept +
           (mode == nearest ? rest + (kept & 1) > tie : goes_out(mode) && rest);
  }

  /// In a format of 16 bits with IEEE's infinities.
  __GPUCC_BOTH unsigned short narrow(int digits, rounding mode) const {
    unsigned infinity = 0x7fff >> digits << digits;
    unsigned size = size_in(digits, infinity >> (digits + 1), mode);
    if (size >= infinity)
      size = is_nan() ? infinity | 1 << (digits - 1)
             : !is_finite() || mode == nearest || goes_out(mode) ? infinity
                                                                 : infinity - 1;
    return is_negative << 15 | size;
  }

  bool is_negative;
  int exponent;
  Bits fraction;
};

__GPUCC_BOTH number<unsigned, 23, 127> parts_of(float value) {
  return number<unsigned, 23, 127>(value);
}
__GPUCC_BOTH number<unsigned long long, 52, 1023> parts_of(double value) {
  return number<unsigned long long, 52, 1023>(value);
}

/// A float that any narrow format rounds as it would \p value: what does not
/// fit in it is kept as one last bit.
template <class T> __GPUCC_BOTH float sticky_float(T value) {
  if (sizeof(T) <= 2)
    return float(value);
  bool is_negative = value < T(0);
  unsigned long long size = static_cast<unsigned long long>(value);
  size = is_negative ? 0 - size : size;
  unsigned long long below = (~0ULL >> __builtin_clzll(size | 1)) >> 24;
  float kept = float(size & below ? (size & ~below) | (below + 1) : size);
  return is_negative ? -kept : kept;
}

/// Only for an integer or an enumeration.
template <class T> using if_integer = decltype(void(T() % 1), void(float(T())));
} // namespace __gpucc
