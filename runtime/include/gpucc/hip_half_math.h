// The functions on __half and __half2 that only device code has.

#pragma once

#include "../hip/hip_fp16.h"

/// a * b + c for the bits of halves, rounded once.
extern "C" __device__ unsigned short
__gpucc_fma_half(unsigned short, unsigned short, unsigned short);

// clang-format off
#define __GPUCC_FROM_HALF(name, T) \
  __GPUCC_DEVICE T __half2##name##_rn(__half __a) { return __float2##name##_rn(__a); } \
  __GPUCC_DEVICE T __half2##name##_rz(__half __a) { return __float2##name##_rz(__a); } \
  __GPUCC_DEVICE T __half2##name##_ru(__half __a) { return __float2##name##_ru(__a); } \
  __GPUCC_DEVICE T __half2##name##_rd(__half __a) { return __float2##name##_rd(__a); }
__GPUCC_FROM_HALF(int, int) __GPUCC_FROM_HALF(uint, unsigned)
__GPUCC_FROM_HALF(ll, long long) __GPUCC_FROM_HALF(ull, unsigned long long)

#define __GPUCC_HALF_UNARY(one, two, result) \
  __GPUCC_DEVICE __half one(__half __a) { return result; } \
  __GPUCC_DEVICE __half2 two(__half2 __a) { return {one(__a.x), one(__a.y)}; }
#define __GPUCC_HALF_MATH(name) __GPUCC_HALF_UNARY(h##name, h2##name, name##f(__a))
__GPUCC_HALF_MATH(ceil) __GPUCC_HALF_MATH(floor) __GPUCC_HALF_MATH(rint)
__GPUCC_HALF_MATH(trunc) __GPUCC_HALF_MATH(sqrt) __GPUCC_HALF_MATH(rsqrt)
__GPUCC_HALF_MATH(sin) __GPUCC_HALF_MATH(cos) __GPUCC_HALF_MATH(exp)
__GPUCC_HALF_MATH(exp2) __GPUCC_HALF_MATH(exp10) __GPUCC_HALF_MATH(log)
__GPUCC_HALF_MATH(log2) __GPUCC_HALF_MATH(log10)
__GPUCC_HALF_UNARY(hrcp, h2rcp, 1.0f / __a)
__GPUCC_HALF_UNARY(__hneg, __hneg2, -__a)
__GPUCC_HALF_UNARY(__habs, __habs2, __ushort_as_half(__a.__x & 0x7fff))

#define __GPUCC_HALF_BINARY(one, two, result) \
  __GPUCC_DEVICE __half one(__half __a, __half __b) { return result; } \
  __GPUCC_DEVICE __half2 two(__half2 __a, __half2 __b) { \
    return {one(__a.x, __b.x), one(__a.y, __b.y)}; \
  }
#define __GPUCC_HALF_ARITHMETIC(name, op) \
  __GPUCC_HALF_BINARY(name, name##2, __a op __b) \
  __GPUCC_HALF_BINARY(name##_rn, name##2_rn, __a op __b) \
  __GPUCC_HALF_BINARY(name##_sat, name##2_sat, __saturatef(__a op __b))
__GPUCC_HALF_ARITHMETIC(__hadd, +) __GPUCC_HALF_ARITHMETIC(__hsub, -)
__GPUCC_HALF_ARITHMETIC(__hmul, *)
__GPUCC_HALF_BINARY(__hdiv, __h2div, __a / __b)
__GPUCC_HALF_BINARY(__hmax, __hmax2, fmaxf(__a, __b))
__GPUCC_HALF_BINARY(__hmin, __hmin2, fminf(__a, __b))
    // clang-format on

    __GPUCC_DEVICE __half __hfma(__half __a, __half __b, __half __c) {
  return __half_raw{__gpucc_fma_half(__a.__x, __b.__x, __c.__x)};
}
__GPUCC_DEVICE __half __hfma_sat(__half __a, __half __b, __half __c) {
  return __saturatef(__hfma(__a, __b, __c));
}
__GPUCC_DEVICE __half2 __hfma2(__half2 __a, __half2 __b, __half2 __c) {
  return {__hfma(__a.x, __b.x, __c.x), __hfma(__a.y, __b.y, __c.y)};
}
__GPUCC_DEVICE __half2 __hfma2_sat(__half2 __a, __half2 __b, __half2 __c) {
  return {__hfma_sat(__a.x, __b.x, __c.x), __hfma_sat(__a.y, __b.y, __c.y)};
}

namespace __gpucc {
/// Replaces a pair by what \p change makes of it, and returns the old one.
template <class Change>
__GPUCC_DEVICE __half2 update(__half2 *at, Change change) {
  auto *word = reinterpret_cast<unsigned *>(at);
  for (unsigned seen = *word, old;; seen = old) {
    __half2 pair = __builtin_bit_cast(__half2, seen);
    old = atomicCAS(word, seen, __builtin_bit_cast(unsigned, change(pair)));
    if (old == seen)
      return pair;
  }
}
} // namespace __gpucc

// Templates, which give way to the overloads that programs bring themselves.
template <class = void>
__GPUCC_DEVICE __half2 atomicAdd(__half2 *__at, __half2 __value) {
  return __gpucc::update(__at, [=](__half2 __old) { return __old + __value; });
}
template <class = void>
__GPUCC_DEVICE __half atomicAdd(__half *__at, __half __value) {
  bool __high = reinterpret_cast<__SIZE_TYPE__>(__at) & 2;
  __half2 __old = __gpucc::update(
      reinterpret_cast<__half2 *>(__at - __high), [=](__half2 __pair) {
        return __high ? __half2(__pair.x, __pair.y + __value)
                      : __half2(__pair.x + __value, __pair.y);
      });
  return __high ? __old.y : __old.x;
}
