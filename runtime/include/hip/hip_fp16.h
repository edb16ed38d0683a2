// __half and __half2.
//
// A half is stored as its bits and computed as a float, which is exact for the
// basic operations. So a device needs no support for half, and on one that has
// it the optimiser narrows the operations again.

#pragma once

#include "hip_runtime.h"

namespace __gpucc {
/// In the order of the suffixes _rn, _rz, _ru and _rd.
enum rounding { nearest, towards_zero, up, down };

/// Rounds to a half in integer arithmetic.
__host__ __device__ inline unsigned short half_bits(double value,
                                                    rounding mode) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof bits);
  unsigned sign = bits >> 63 << 15;
  int exponent = int(bits >> 52 & 0x7ff) - 1023;
  unsigned long long digits = bits << 12 >> 12;
  if (exponent == 1024)
    return sign | (digits ? 0x7e00 : 0x7c00);
  bool outwards = mode == (sign ? down : up);
  if (exponent > 15)
    return sign | (mode == nearest || outwards ? 0x7c00 : 0x7bff);
  if (exponent > -1023)
    digits |= 1ULL << 52;
  int dropped = exponent >= -14 ? 42 : exponent < -30 ? 58 : 28 - exponent;
  unsigned long long rest = digits & ((1ULL << dropped) - 1),
                     tie = 1ULL << (dropped - 1);
  // The leading digit, and a carry from rounding, add to the exponent.
  unsigned kept =
      (exponent > -14 ? (exponent + 14) << 10 : 0) + (digits >> dropped);
  bool raise = mode == nearest ? rest + (kept & 1) > tie : outwards && rest;
  return sign | (kept + raise);
}

#ifdef __HIP_DEVICE_COMPILE__
extern "C" {
__device__ float __gpucc_widen_half(unsigned short) __attribute__((const));
__device__ unsigned short __gpucc_round_half(float, rounding)
    __attribute__((const));
}
#else
inline unsigned short __gpucc_round_half(float value, rounding mode) {
  return half_bits(value, mode);
}
inline float __gpucc_widen_half(unsigned short bits) {
  int exponent = bits >> 10 & 31, digits = bits & 1023;
  float size = exponent == 31 ? (digits ? __builtin_nanf("") : __builtin_inff())
               : exponent     ? __builtin_ldexpf(1024 + digits, exponent - 25)
                              : __builtin_ldexpf(digits, -24);
  return bits >> 15 ? -size : size;
}
#endif
} // namespace __gpucc

struct __half_raw {
  unsigned short x;
};
struct __half2_raw {
  unsigned short x, y;
};

#define __GPUCC_ASSIGNING(T, op)                                               \
  __GPUCC_BOTH T &operator op## = (const T &__b) {                             \
    return *this = *this op __b;                                               \
  }
#define __GPUCC_HALF_OPERATORS(T)                                              \
  __GPUCC_ASSIGNING(T, +)                                                      \
  __GPUCC_ASSIGNING(T, -)                                                      \
  __GPUCC_ASSIGNING(T, *)                                                      \
  __GPUCC_ASSIGNING(T, /)                                                      \
  __GPUCC_BOTH T operator+() const { return *this; }

struct __half {
  __half() = default;
  __GPUCC_BOTH constexpr __half(__half_raw __raw) : __x(__raw.x) {}
  __GPUCC_BOTH __half(float __value)
      : __x(__gpucc::__gpucc_round_half(__value, __gpucc::nearest)) {}
  __GPUCC_BOTH __half(double __value)
      : __x(__gpucc::half_bits(__value, __gpucc::nearest)) {}
  // An integer that float rounds is beyond the range of half.
  template <class __T, class = decltype(__T() % 1),
            class = decltype(float(__T()))>
  __GPUCC_BOTH __half(__T __value) : __half(float(__value)) {}

  __GPUCC_BOTH operator float() const {
    return __gpucc::__gpucc_widen_half(__x);
  }
  __GPUCC_BOTH operator __half_raw() const { return {__x}; }

  // Templates, so that beside another type a half simply becomes a float.
#define __GPUCC_ON_HALVES(op)                                                  \
  template <class __H, class = decltype(__H::__x)>                             \
  __GPUCC_BOTH __half operator op(const __H &__b) const {                      \
    return float(*this) op float(__b);                                         \
  }
  __GPUCC_ON_HALVES(+)
  __GPUCC_ON_HALVES(-)
  __GPUCC_ON_HALVES(*)
  __GPUCC_ON_HALVES(/)
  __GPUCC_HALF_OPERATORS(__half)
  __GPUCC_BOTH __half operator-() const {
    return __half_raw{static_cast<unsigned short>(__x ^ 0x8000)};
  }
  __GPUCC_BOTH __half &operator++() { return *this += 1; }
  __GPUCC_BOTH __half &operator--() { return *this -= 1; }
  __GPUCC_BOTH __half operator++(int) {
    __half __old = *this;
    return ++*this, __old;
  }
  __GPUCC_BOTH __half operator--(int) {
    __half __old = *this;
    return --*this, __old;
  }

  unsigned short __x;
};

struct alignas(4) __half2 {
  __half2() = default;
  __GPUCC_BOTH constexpr __half2(__half __a, __half __b) : x(__a), y(__b) {}
  __GPUCC_BOTH explicit __half2(float __both) : x(__both), y(__both) {}
  __GPUCC_BOTH constexpr __half2(__half2_raw __raw)
      : x(__half_raw{__raw.x}), y(__half_raw{__raw.y}) {}
  __GPUCC_BOTH operator __half2_raw() const { return {x.__x, y.__x}; }

#define __GPUCC_ON_PAIRS(op)                                                   \
  __GPUCC_BOTH __half2 operator op(const __half2 &__b) const {                 \
    return {x op __b.x, y op __b.y};                                           \
  }
  __GPUCC_ON_PAIRS(+)
  __GPUCC_ON_PAIRS(-)
  __GPUCC_ON_PAIRS(*)
  __GPUCC_ON_PAIRS(/)
  __GPUCC_HALF_OPERATORS(__half2)
  __GPUCC_BOTH __half2 operator-() const { return {-x, -y}; }

  __half x, y;
};

using half = __half;
using half2 = __half2;

// clang-format off
__GPUCC_BOTH float __half2float(__half __a) { return __a; }
__GPUCC_BOTH __half __float2half(float __a) { return __a; }
__GPUCC_BOTH __half __double2half(double __a) { return __a; }
__GPUCC_BOTH unsigned short __half_as_ushort(__half __a) { return __a.__x; }
__GPUCC_BOTH short __half_as_short(__half __a) { return __a.__x; }
__GPUCC_BOTH __half __ushort_as_half(unsigned short __a) { return __half_raw{__a}; }
__GPUCC_BOTH __half __short_as_half(short __a) { return __ushort_as_half(__a); }

#define __GPUCC_TO_HALF_BY(name, T, mode) \
  __GPUCC_BOTH __half name(T __a) { \
    return __half_raw{__gpucc::__gpucc_round_half(float(__a), __gpucc::mode)}; \
  }
#define __GPUCC_TO_HALF(name, T) \
  __GPUCC_TO_HALF_BY(__##name##2half_rn, T, nearest) \
  __GPUCC_TO_HALF_BY(__##name##2half_rz, T, towards_zero) \
  __GPUCC_TO_HALF_BY(__##name##2half_ru, T, up) \
  __GPUCC_TO_HALF_BY(__##name##2half_rd, T, down)
__GPUCC_TO_HALF(float, float)
__GPUCC_TO_HALF(short, short) __GPUCC_TO_HALF(ushort, unsigned short)
__GPUCC_TO_HALF(int, int) __GPUCC_TO_HALF(uint, unsigned)
__GPUCC_TO_HALF(ll, long long) __GPUCC_TO_HALF(ull, unsigned long long)

__GPUCC_BOTH __half2 make_half2(__half __a, __half __b) { return {__a, __b}; }
__GPUCC_BOTH __half2 __halves2half2(__half __a, __half __b) { return {__a, __b}; }
__GPUCC_BOTH __half2 __half2half2(__half __a) { return {__a, __a}; }
__GPUCC_BOTH __half2 __float2half2_rn(float __a) { return {__a, __a}; }
__GPUCC_BOTH __half2 __floats2half2_rn(float __a, float __b) { return {__a, __b}; }
__GPUCC_BOTH __half2 __float22half2_rn(float2 __a) { return {__a.x, __a.y}; }
__GPUCC_BOTH float2 __half22float2(__half2 __a) { return {__a.x, __a.y}; }
__GPUCC_BOTH __half __low2half(__half2 __a) { return __a.x; }
__GPUCC_BOTH __half __high2half(__half2 __a) { return __a.y; }
__GPUCC_BOTH float __low2float(__half2 __a) { return __a.x; }
__GPUCC_BOTH float __high2float(__half2 __a) { return __a.y; }
__GPUCC_BOTH __half2 __low2half2(__half2 __a) { return {__a.x, __a.x}; }
__GPUCC_BOTH __half2 __high2half2(__half2 __a) { return {__a.y, __a.y}; }
__GPUCC_BOTH __half2 __lowhigh2highlow(__half2 __a) { return {__a.y, __a.x}; }
__GPUCC_BOTH __half2 __lows2half2(__half2 __a, __half2 __b) { return {__a.x, __b.x}; }
__GPUCC_BOTH __half2 __highs2half2(__half2 __a, __half2 __b) { return {__a.y, __b.y}; }

// Each comparison has a form that is also true for NaN, with a "u".
#define __GPUCC_HALF_TEST(name, test) \
  __GPUCC_BOTH bool __h##name(__half __a, __half __b) { return test; } \
  __GPUCC_BOTH __half2 __h##name##2(__half2 __a, __half2 __b) { \
    return {__h##name(__a.x, __b.x), __h##name(__a.y, __b.y)}; \
  } \
  __GPUCC_BOTH bool __hb##name##2(__half2 __a, __half2 __b) { \
    return __h##name(__a.x, __b.x) && __h##name(__a.y, __b.y); \
  }
#define __GPUCC_HALF_COMPARISON(name, op, test) \
  __GPUCC_HALF_TEST(name, test) \
  __GPUCC_HALF_TEST(name##u, __a != __a || __b != __b || (test)) \
  __GPUCC_BOTH bool operator op(__half2 __a, __half2 __b) { return __hb##name##2(__a, __b); }
__GPUCC_HALF_COMPARISON(eq, ==, __a == __b)
__GPUCC_HALF_COMPARISON(ne, !=, __a < __b || __a > __b)
__GPUCC_HALF_COMPARISON(lt, <, __a < __b) __GPUCC_HALF_COMPARISON(le, <=, __a <= __b)
__GPUCC_HALF_COMPARISON(gt, >, __a > __b) __GPUCC_HALF_COMPARISON(ge, >=, __a >= __b)
__GPUCC_BOTH bool __hisnan(__half __a) { return (__a.__x & 0x7fff) > 0x7c00; }
__GPUCC_BOTH __half2 __hisnan2(__half2 __a) { return {__hisnan(__a.x), __hisnan(__a.y)}; }
__GPUCC_BOTH int __hisinf(__half __a) { return (__a.__x == 0x7c00) - (__a.__x == 0xfc00); }
// clang-format on

#ifdef __HIP__
#include "../gpucc/hip_half_math.h"
#endif
