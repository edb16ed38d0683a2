// Mathematics for device code. The device library defines it under C's names.
//
// The C++ overloads are those of <cmath>: they are constexpr, so device code
// may call them, and gpucc binds the built-ins in them to the device library.

#pragma once

#include "hip_attributes.h"

// Each declares the double and the float function. T is the type.
#define __GPUCC_MATH(shape, name) shape(double, name) shape(float, name##f)
#define __GPUCC_T_T(T, name) __device__ T name(T) __attribute__((const));
#define __GPUCC_T_TT(T, name) __device__ T name(T, T) __attribute__((const));
#define __GPUCC_T_TTT(T, name)                                                 \
  __device__ T name(T, T, T) __attribute__((const));
#define __GPUCC_T_TTTT(T, name) __device__ T name(T, T, T, T);
#define __GPUCC_T_TI(T, name) __device__ T name(T, int);
#define __GPUCC_T_TL(T, name) __device__ T name(T, long);
#define __GPUCC_T_IT(T, name) __device__ T name(int, T);
#define __GPUCC_I_T(T, name) __device__ int name(T);
#define __GPUCC_L_T(T, name) __device__ long name(T);
#define __GPUCC_LL_T(T, name) __device__ long long name(T);
#define __GPUCC_FREXP(T, name) __device__ T name(T, int *);
#define __GPUCC_MODF(T, name) __device__ T name(T, T *);
#define __GPUCC_REMQUO(T, name) __device__ T name(T, T, int *);
#define __GPUCC_SINCOS(T, name) __device__ void name(T, T *, T *);
#define __GPUCC_NORM(T, name) __device__ T name(int, const T *);
#define __GPUCC_NAN(T, name) __device__ T name(const char *);

// clang-format off
#define __GPUCC_UNARY(X) \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) \
  X(cosh) X(cospi) X(cyl_bessel_i0) X(cyl_bessel_i1) X(erf) X(erfc) \
  X(erfcinv) X(erfcx) X(erfinv) X(exp) X(exp10) X(exp2) X(expm1) X(fabs) \
  X(floor) X(j0) X(j1) X(lgamma) X(log) X(log10) X(log1p) X(log2) X(logb) \
  X(nearbyint) X(normcdf) X(normcdfinv) X(rcbrt) X(rint) X(round) X(rsqrt) \
  X(sin) X(sinh) X(sinpi) X(sqrt) X(tan) X(tanh) X(tgamma) X(trunc) X(y0) X(y1)
#define __GPUCC_BINARY(X) \
  X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) \
  X(pow) X(remainder) X(rhypot)

extern "C" {
#define __GPUCC_DECLARE(name) __GPUCC_T_T(double, name) __GPUCC_T_T(float, name##f)
__GPUCC_UNARY(__GPUCC_DECLARE)
#undef __GPUCC_DECLARE
#define __GPUCC_DECLARE(name) __GPUCC_T_TT(double, name) __GPUCC_T_TT(float, name##f)
__GPUCC_BINARY(__GPUCC_DECLARE)
#undef __GPUCC_DECLARE
__GPUCC_MATH(__GPUCC_T_TTT, fma)
__GPUCC_MATH(__GPUCC_T_TTT, norm3d)
__GPUCC_MATH(__GPUCC_T_TTT, rnorm3d)
__GPUCC_MATH(__GPUCC_T_TTTT, norm4d)
__GPUCC_MATH(__GPUCC_T_TTTT, rnorm4d)
__GPUCC_MATH(__GPUCC_T_TI, ldexp)
__GPUCC_MATH(__GPUCC_T_TI, powi)
__GPUCC_MATH(__GPUCC_T_TI, scalbn)
__GPUCC_MATH(__GPUCC_T_TL, scalbln)
__GPUCC_MATH(__GPUCC_T_IT, jn)
__GPUCC_MATH(__GPUCC_T_IT, yn)
__GPUCC_MATH(__GPUCC_I_T, ilogb)
__GPUCC_MATH(__GPUCC_L_T, lrint)
__GPUCC_MATH(__GPUCC_L_T, lround)
__GPUCC_MATH(__GPUCC_LL_T, llrint)
__GPUCC_MATH(__GPUCC_LL_T, llround)
__GPUCC_MATH(__GPUCC_FREXP, frexp)
__GPUCC_MATH(__GPUCC_MODF, modf)
__GPUCC_MATH(__GPUCC_REMQUO, remquo)
__GPUCC_MATH(__GPUCC_SINCOS, sincos)
__GPUCC_MATH(__GPUCC_SINCOS, sincospi)
__GPUCC_MATH(__GPUCC_NAN, nan)
__GPUCC_NORM(float, normf)
__GPUCC_MATH(__GPUCC_NORM, rnorm)

// The fast intrinsics, and the operations that are never fused.
__GPUCC_T_T(float, __cosf) __GPUCC_T_T(float, __sinf) __GPUCC_T_T(float, __tanf)
__GPUCC_T_T(float, __expf) __GPUCC_T_T(float, __exp10f)
__GPUCC_T_T(float, __logf) __GPUCC_T_T(float, __log2f) __GPUCC_T_T(float, __log10f)
__GPUCC_T_T(float, __saturatef) __GPUCC_T_T(float, __frsqrt_rn)
__GPUCC_T_TT(float, __powf) __GPUCC_T_TT(float, __fdividef) __GPUCC_T_TT(float, fdividef)
__GPUCC_SINCOS(float, __sincosf)
#define __GPUCC_ROUNDED(T, p) \
  __GPUCC_T_TT(T, __##p##add_rn) __GPUCC_T_TT(T, __##p##sub_rn) \
  __GPUCC_T_TT(T, __##p##mul_rn) __GPUCC_T_TT(T, __##p##div_rn) \
  __GPUCC_T_T(T, __##p##rcp_rn) __GPUCC_T_T(T, __##p##sqrt_rn)
__GPUCC_ROUNDED(float, f) __GPUCC_T_TTT(float, __fmaf_rn)
__GPUCC_ROUNDED(double, d) __GPUCC_T_TTT(double, __fma_rn)
}
// clang-format on

// Not extern "C", so that it can live beside the norm of complex numbers.
__device__ double norm(int, const double *) __asm__("__gpucc_norm");

// Clang calls these for the products and quotients of _Complex numbers.
#define __GPUCC_COMPLEX_HELPERS(T, multiply, divide)                           \
  extern "C" __GPUCC_DEVICE _Complex T multiply(T __a, T __b, T __c, T __d) {  \
    return {__a * __c - __b * __d, __a * __d + __b * __c};                     \
  }                                                                            \
  extern "C" __GPUCC_DEVICE _Complex T divide(T __a, T __b, T __c, T __d) {    \
    T __scale = (__c < 0 ? -__c : __c) + (__d < 0 ? -__d : __d);               \
    if (__scale == 0)                                                          \
      return {__a / __c, __b / __c};                                           \
    __c /= __scale, __d /= __scale;                                            \
    T __size = (__c * __c + __d * __d) * __scale;                              \
    return {(__a * __c + __b * __d) / __size,                                  \
            (__b * __c - __a * __d) / __size};                                 \
  }
__GPUCC_COMPLEX_HELPERS(float, __mulsc3, __divsc3)
__GPUCC_COMPLEX_HELPERS(double, __muldc3, __divdc3)

#define __GPUCC_CLASSIFY(name, test)                                           \
  __GPUCC_DEVICE int name(double __x) { return test(__x); }                    \
  __GPUCC_DEVICE int name##f(float __x) { return test(__x); }
__GPUCC_CLASSIFY(__finite, __builtin_isfinite)
__GPUCC_CLASSIFY(__isinf, __builtin_isinf)
__GPUCC_CLASSIFY(__isnan, __builtin_isnan)
__GPUCC_CLASSIFY(__signbit, __builtin_signbit)

// The overloads that <cmath> lacks, or has for the host only.
__device__ float frexp(float, int *) __asm__("frexpf");
__device__ float modf(float, float *) __asm__("modff");
__device__ float remquo(float, float, int *) __asm__("remquof");
__device__ void sincos(float, float *, float *) __asm__("sincosf");
__GPUCC_DEVICE int abs(int __x) { return __builtin_abs(__x); }
__GPUCC_DEVICE long abs(long __x) { return __builtin_labs(__x); }
__GPUCC_DEVICE long long abs(long long __x) { return __builtin_llabs(__x); }
__GPUCC_DEVICE long labs(long __x) { return __builtin_labs(__x); }
__GPUCC_DEVICE long long llabs(long long __x) { return __builtin_llabs(__x); }

namespace __gpucc {
template <bool, class = void> struct enable_if {};
template <class T> struct enable_if<true, T> {
  using type = T;
};
template <class T> struct is_number {
  static constexpr bool value =
      __is_integral(T) || __is_floating_point(T) || __is_enum(T);
};
template <class A, class B>
using common = typename enable_if<is_number<A>::value && is_number<B>::value,
                                  decltype(A() + B())>::type;

/// In <cmath> an integer counts as a double.
template <class T> __host__ __device__ double promote(T);
__host__ __device__ float promote(float);
template <class A, class B, class = common<A, B>>
using real =
    typename enable_if<!__is_same(A, long double) && !__is_same(B, long double),
                       decltype(promote(A()) + promote(B()))>::type;

template <class T> __GPUCC_BOTH T lesser(T a, T b) { return b < a ? b : a; }
template <class T> __GPUCC_BOTH T greater(T a, T b) { return a < b ? b : a; }
__GPUCC_BOTH float lesser(float a, float b) { return __builtin_fminf(a, b); }
__GPUCC_BOTH float greater(float a, float b) { return __builtin_fmaxf(a, b); }
__GPUCC_BOTH double lesser(double a, double b) { return __builtin_fmin(a, b); }
__GPUCC_BOTH double greater(double a, double b) { return __builtin_fmax(a, b); }
} // namespace __gpucc

// Of mixed types, for which <cmath> has only the host's.
template <class __A, class __B, class __T = __gpucc::real<__A, __B>>
__GPUCC_DEVICE __T remquo(__A __a, __B __b, int *__quotient) {
  return remquo(__T(__a), __T(__b), __quotient);
}
__device__ float hypot(float, float, float) __asm__("norm3df");
__device__ double hypot(double, double, double) __asm__("norm3d");
template <class __A, class __B, class __C,
          class __T = __gpucc::real<__gpucc::real<__A, __B>, __C>>
__GPUCC_DEVICE __T hypot(__A __a, __B __b, __C __c) {
  return hypot(__T(__a), __T(__b), __T(__c));
}

// Any min or max of the program's own, or from std, is a better match.
template <class __A, class __B>
__GPUCC_BOTH __gpucc::common<__A, __B>(min)(__A __a, __B __b) {
  using __T = __gpucc::common<__A, __B>;
  return __gpucc::lesser(__T(__a), __T(__b));
}
template <class __A, class __B>
__GPUCC_BOTH __gpucc::common<__A, __B>(max)(__A __a, __B __b) {
  using __T = __gpucc::common<__A, __B>;
  return __gpucc::greater(__T(__a), __T(__b));
}
