// Floating-point numbers of 8 bits: the two of the Open Compute Project, and
// AMD's two that are finite, with one NaN and no negative zero.

#pragma once

#include "hip_bf16.h"
#include "hip_fp16.h"

enum __hip_fp8_interpretation_t {
  __HIP_E4M3,
  __HIP_E5M2,
  __HIP_E4M3_FNUZ,
  __HIP_E5M2_FNUZ
};
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };

typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned __hip_fp8x4_storage_t;

namespace __gpucc {
struct fp8_format {
  __GPUCC_BOTH explicit fp8_format(__hip_fp8_interpretation_t name)
      : is_fnuz(name >= __HIP_E4M3_FNUZ), has_infinity(name == __HIP_E5M2),
        digits(name % 2 ? 2 : 3), bias((name % 2 ? 15 : 7) + is_fnuz),
        largest(is_fnuz        ? 0x7f
                : has_infinity ? 0x7b
                               : 0x7e) {}

  /// Saturation leaves an infinity alone, or makes it the NaN that stands for
  /// it.
  template <class Real>
  __GPUCC_BOTH unsigned char round(Real value, __hip_saturation_t limit) const {
    auto parts = parts_of(value);
    unsigned size = parts.size_in(digits, bias, nearest);
    if (size > largest && limit == __HIP_SATFINITE && parts.is_finite())
      size = largest;
    if (size > largest && is_fnuz)
      return 0x80;
    if (size > largest)
      size = has_infinity && !parts.is_nan() ? largest + 1 : 0x7f;
    return (parts.is_negative && (size || !is_fnuz)) << 7 | size;
  }

  __GPUCC_BOTH float widen(unsigned char bits) const {
    unsigned size = bits & 0x7f;
    if (is_fnuz ? bits == 0x80 : size > largest + has_infinity)
      return __builtin_nanf("");
    float wide =
        size > largest ? __builtin_inff()
        : size >> digits
            ? bit_cast<float>((size << (23 - digits)) + ((127 - bias) << 23))
            : size * bit_cast<float>((128 - bias - digits) << 23);
    return bits >> 7 ? -wide : wide;
  }

  bool is_fnuz, has_infinity;
  int digits, bias;
  unsigned largest;
};

template <__hip_fp8_interpretation_t Name, class Real>
__GPUCC_BOTH unsigned saturate(Real value) {
  return fp8_format(Name).round(value, __HIP_SATFINITE);
}
template <__hip_fp8_interpretation_t Name, class Real>
__GPUCC_BOTH unsigned saturate(Real low, Real high) {
  return saturate<Name>(low) | saturate<Name>(high) << 8;
}
__GPUCC_BOTH float2 widen(__half2 pair) { return __half22float2(pair); }
__GPUCC_BOTH float2 widen(__hip_bfloat162 pair) {
  return __bfloat1622float2(pair);
}
} // namespace __gpucc

// clang-format off
#define __GPUCC_TO_FP8(one, two, T, T2, value) \
  __GPUCC_BOTH __hip_fp8_storage_t \
  __hip_cvt_##one##_to_fp8(T __a, __hip_saturation_t __limit, __hip_fp8_interpretation_t __name) { \
    return __gpucc::fp8_format(__name).round(value, __limit); \
  } \
  __GPUCC_BOTH __hip_fp8x2_storage_t \
  __hip_cvt_##two##_to_fp8x2(T2 __a, __hip_saturation_t __limit, __hip_fp8_interpretation_t __name) { \
    return __hip_cvt_##one##_to_fp8(T{__a.x}, __limit, __name) | \
           __hip_cvt_##one##_to_fp8(T{__a.y}, __limit, __name) << 8; \
  }
__GPUCC_TO_FP8(float, float2, float, float2, __a)
__GPUCC_TO_FP8(double, double2, double, double2, __a)
__GPUCC_TO_FP8(halfraw, halfraw2, __half_raw, __half2_raw, __half2float(__a))
__GPUCC_TO_FP8(bfloat16raw, bfloat16raw2, __hip_bfloat16_raw, __hip_bfloat162_raw, __bfloat162float(__a))

__GPUCC_BOTH __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t __a, __hip_fp8_interpretation_t __name) {
  return __float2half(__gpucc::fp8_format(__name).widen(__a));
}
__GPUCC_BOTH __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t __a, __hip_fp8_interpretation_t __name) {
  return {__hip_cvt_fp8_to_halfraw(__a, __name).x, __hip_cvt_fp8_to_halfraw(__a >> 8, __name).x};
}

// Their constructors saturate.
#define __GPUCC_FP8(suffix, name) \
  struct __hip_fp8_##suffix { \
    __hip_fp8_##suffix() = default; \
    __GPUCC_BOTH __hip_fp8_##suffix(float __a) : __x(__gpucc::saturate<name>(__a)) {} \
    __GPUCC_BOTH __hip_fp8_##suffix(double __a) : __x(__gpucc::saturate<name>(__a)) {} \
    __GPUCC_BOTH __hip_fp8_##suffix(__half __a) : __hip_fp8_##suffix(__half2float(__a)) {} \
    __GPUCC_BOTH __hip_fp8_##suffix(__hip_bfloat16 __a) : __hip_fp8_##suffix(__bfloat162float(__a)) {} \
    template <class __I, class = __gpucc::if_integer<__I>> \
    __GPUCC_BOTH __hip_fp8_##suffix(__I __a) : __hip_fp8_##suffix(float(__a)) {} \
    __GPUCC_BOTH operator float() const { return __gpucc::fp8_format(name).widen(__x); } \
    __GPUCC_BOTH operator __half() const { return __float2half(*this); } \
    __GPUCC_BOTH operator __hip_bfloat16() const { return __float2bfloat16(*this); } \
    __hip_fp8_storage_t __x; \
  }; \
  struct __hip_fp8x2_##suffix { \
    __hip_fp8x2_##suffix() = default; \
    __GPUCC_BOTH __hip_fp8x2_##suffix(float2 __a) : __x(__gpucc::saturate<name>(__a.x, __a.y)) {} \
    __GPUCC_BOTH __hip_fp8x2_##suffix(double2 __a) : __x(__gpucc::saturate<name>(__a.x, __a.y)) {} \
    __GPUCC_BOTH __hip_fp8x2_##suffix(__half2 __a) : __hip_fp8x2_##suffix(__gpucc::widen(__a)) {} \
    __GPUCC_BOTH __hip_fp8x2_##suffix(__hip_bfloat162 __a) : __hip_fp8x2_##suffix(__gpucc::widen(__a)) {} \
    __GPUCC_BOTH operator __half2() const { return __hip_cvt_fp8x2_to_halfraw2(__x, name); } \
    __GPUCC_BOTH operator float2() const { \
      __gpucc::fp8_format __format(name); \
      return {__format.widen(__x), __format.widen(__x >> 8)}; \
    } \
    __hip_fp8x2_storage_t __x; \
  }; \
  struct __hip_fp8x4_##suffix { \
    __hip_fp8x4_##suffix() = default; \
    __GPUCC_BOTH __hip_fp8x4_##suffix(float4 __a) : __hip_fp8x4_##suffix(float2(__a.x, __a.y), float2(__a.z, __a.w)) {} \
    __GPUCC_BOTH __hip_fp8x4_##suffix(double4 __a) : __hip_fp8x4_##suffix(double2(__a.x, __a.y), double2(__a.z, __a.w)) {} \
    __GPUCC_BOTH __hip_fp8x4_##suffix(__hip_fp8x2_##suffix __low, __hip_fp8x2_##suffix __high) \
        : __x(__low.__x | unsigned(__high.__x) << 16) {} \
    __GPUCC_BOTH operator float4() const { \
      __gpucc::fp8_format __format(name); \
      return {__format.widen(__x), __format.widen(__x >> 8), __format.widen(__x >> 16), __format.widen(__x >> 24)}; \
    } \
    __hip_fp8x4_storage_t __x; \
  };
__GPUCC_FP8(e4m3, __HIP_E4M3)
__GPUCC_FP8(e5m2, __HIP_E5M2)
__GPUCC_FP8(e4m3_fnuz, __HIP_E4M3_FNUZ)
__GPUCC_FP8(e5m2_fnuz, __HIP_E5M2_FNUZ)
// clang-format on
