// char1 to double4, with their make_ functions and, in C++, their operators.
//
// A vector of three has the alignment of one element, and no padding. Any other
// is aligned to its size.

#pragma once

#include "../gpucc/hip_attributes.h"

#ifdef __cplusplus
template <class __T, unsigned __N> struct HIP_vector_type;

#ifdef __HIP__
namespace __gpucc {
/// Clang's vector of three would have padding.
template <class T, unsigned N> struct native {
  typedef T type __attribute__((ext_vector_type(N), may_alias));
};
template <class T> struct native<T, 3> {
  typedef T type[3] __attribute__((may_alias));
};
} // namespace __gpucc

// With a union instead, the elements would not be plain members.
#define __GPUCC_NATIVE(N, qualifier)                                           \
  template <class __U = __T,                                                   \
            class __V = typename __gpucc::native<__U, N>::type>                \
  __GPUCC_BOTH qualifier typename __gpucc::native<__U, N>::type &__data()      \
      qualifier {                                                              \
    return reinterpret_cast<qualifier __V &>(*this);                           \
  }
#define __GPUCC_VECTOR_DATA(N)                                                 \
  __GPUCC_NATIVE(N, )                                                          \
  __GPUCC_NATIVE(N, const)                                                     \
  template <class __V> __GPUCC_BOTH void __set(__V __v) { __data() = __v; }    \
  __declspec(property(get = __data, put = __set)) int data;
#else
#define __GPUCC_VECTOR_DATA(N)
#endif

// The constructors are templates so that braces convert without complaint.
#define __GPUCC_VECTOR_BASICS(N)                                               \
  using value_type = __T;                                                      \
  HIP_vector_type() = default;                                                 \
  __GPUCC_VECTOR_DATA(N)                                                       \
  __GPUCC_BOTH __T &operator[](unsigned __i) { return (&x)[__i]; }             \
  __GPUCC_BOTH const __T &operator[](unsigned __i) const { return (&x)[__i]; } \
  template <class __U>                                                         \
  __GPUCC_BOTH explicit HIP_vector_type(const HIP_vector_type<__U, N> &__v) {  \
    for (unsigned __i = 0; __i < N; ++__i)                                     \
      (*this)[__i] = __T(__v[__i]);                                            \
  }

template <class __T> struct HIP_vector_type<__T, 1> {
  __T x;
  __GPUCC_VECTOR_BASICS(1)
  __GPUCC_BOTH constexpr HIP_vector_type(__T __x) : x(__x) {}
};

template <class __T> struct alignas(2 * sizeof(__T)) HIP_vector_type<__T, 2> {
  __T x, y;
  __GPUCC_VECTOR_BASICS(2)
  __GPUCC_BOTH constexpr explicit HIP_vector_type(__T __a) : x(__a), y(__a) {}
  template <class __X, class __Y>
  __GPUCC_BOTH constexpr HIP_vector_type(__X __x, __Y __y)
      : x(__T(__x)), y(__T(__y)) {}
};

template <class __T> struct HIP_vector_type<__T, 3> {
  __T x, y, z;
  __GPUCC_VECTOR_BASICS(3)
  __GPUCC_BOTH constexpr explicit HIP_vector_type(__T __a)
      : x(__a), y(__a), z(__a) {}
  template <class __X, class __Y, class __Z>
  __GPUCC_BOTH constexpr HIP_vector_type(__X __x, __Y __y, __Z __z)
      : x(__T(__x)), y(__T(__y)), z(__T(__z)) {}
};

template <class __T> struct alignas(4 * sizeof(__T)) HIP_vector_type<__T, 4> {
  __T x, y, z, w;
  __GPUCC_VECTOR_BASICS(4)
  __GPUCC_BOTH constexpr explicit HIP_vector_type(__T __a)
      : x(__a), y(__a), z(__a), w(__a) {}
  template <class __X, class __Y, class __Z, class __W>
  __GPUCC_BOTH constexpr HIP_vector_type(__X __x, __Y __y, __Z __z, __W __w)
      : x(__T(__x)), y(__T(__y)), z(__T(__z)), w(__T(__w)) {}
};

// An operand is a vector, or a scalar that stands for one of equal elements.
#define __GPUCC_GENERIC template <class __T, unsigned __N> __GPUCC_BOTH
#define __GPUCC_V HIP_vector_type<__T, __N>
#define __GPUCC_S typename __GPUCC_V::value_type
#define __GPUCC_ELEMENTWISE(op)                                                \
  __GPUCC_GENERIC __GPUCC_V &operator op## =                                   \
      (__GPUCC_V & __a, const __GPUCC_V &__b) {                                \
    for (unsigned __i = 0; __i < __N; ++__i)                                   \
      __a[__i] op## = __b[__i];                                                \
    return __a;                                                                \
  }                                                                            \
  __GPUCC_GENERIC __GPUCC_V &operator op## =                                   \
      (__GPUCC_V & __a, __GPUCC_S __b) {                                       \
    return operator op## = <__T, __N>(__a, __GPUCC_V(__b));                    \
  }                                                                            \
  __GPUCC_GENERIC __GPUCC_V operator op(__GPUCC_V __a, const __GPUCC_V &__b) { \
    return operator op## = <__T, __N>(__a, __b);                               \
  }                                                                            \
  __GPUCC_GENERIC __GPUCC_V operator op(__GPUCC_V __a, __GPUCC_S __b) {        \
    return operator op## = <__T, __N>(__a, __GPUCC_V(__b));                    \
  }                                                                            \
  __GPUCC_GENERIC __GPUCC_V operator op(__GPUCC_S __a, const __GPUCC_V &__b) { \
    return operator op<__T, __N>(__GPUCC_V(__a), __b);                         \
  }
// clang-format off
__GPUCC_ELEMENTWISE(+) __GPUCC_ELEMENTWISE(-) __GPUCC_ELEMENTWISE(*)
__GPUCC_ELEMENTWISE(/) __GPUCC_ELEMENTWISE(%) __GPUCC_ELEMENTWISE(&)
__GPUCC_ELEMENTWISE(|) __GPUCC_ELEMENTWISE(^) __GPUCC_ELEMENTWISE(<<)
__GPUCC_ELEMENTWISE(>>)

__GPUCC_GENERIC __GPUCC_V operator+(__GPUCC_V __a) { return __a; }
__GPUCC_GENERIC __GPUCC_V operator-(__GPUCC_V __a) {
  for (unsigned __i = 0; __i < __N; ++__i)
    __a[__i] = -__a[__i];
  return __a;
}
__GPUCC_GENERIC __GPUCC_V operator~(__GPUCC_V __a) { return __a ^ ~__T(); }
__GPUCC_GENERIC __GPUCC_V &operator++(__GPUCC_V &__a) { return __a += 1; }
__GPUCC_GENERIC __GPUCC_V &operator--(__GPUCC_V &__a) { return __a -= 1; }
__GPUCC_GENERIC __GPUCC_V operator++(__GPUCC_V &__a, int) {
  __GPUCC_V __old = __a;
  return ++__a, __old;
}
__GPUCC_GENERIC __GPUCC_V operator--(__GPUCC_V &__a, int) {
  __GPUCC_V __old = __a;
  return --__a, __old;
}
__GPUCC_GENERIC bool operator==(const __GPUCC_V &__a, const __GPUCC_V &__b) {
  bool __equal = true;
  for (unsigned __i = 0; __i < __N; ++__i)
    __equal &= __a[__i] == __b[__i];
  return __equal;
}
__GPUCC_GENERIC bool operator!=(const __GPUCC_V &__a, const __GPUCC_V &__b) {
  return !(__a == __b);
}
// clang-format on

// A make_ function is a template so that its type is laid out only when used.
#define __GPUCC_VECTOR(name, T, N, parameters, ...)                            \
  using name = HIP_vector_type<T, N>;                                          \
  template <class __V = name>                                                  \
  __GPUCC_BOTH constexpr __V make_##name parameters {                          \
    return {__VA_ARGS__};                                                      \
  }
#else
#define __GPUCC_VECTOR(name, T, N, parameters, ...)                            \
  typedef struct __align__((N == 3 ? 1 : N) * sizeof(T)) name {                \
    T __VA_ARGS__;                                                             \
  } name;                                                                      \
  static __forceinline__ name make_##name parameters {                         \
    name __v = {__VA_ARGS__};                                                  \
    return __v;                                                                \
  }
#endif

#define __GPUCC_VECTORS(name, T)                                               \
  __GPUCC_VECTOR(name##1, T, 1, (T x), x)                                      \
  __GPUCC_VECTOR(name##2, T, 2, (T x, T y), x, y)                              \
  __GPUCC_VECTOR(name##3, T, 3, (T x, T y, T z), x, y, z)                      \
  __GPUCC_VECTOR(name##4, T, 4, (T x, T y, T z, T w), x, y, z, w)
__GPUCC_VECTORS(char, char)
__GPUCC_VECTORS(uchar, unsigned char)
__GPUCC_VECTORS(short, short)
__GPUCC_VECTORS(ushort, unsigned short)
__GPUCC_VECTORS(int, int)
__GPUCC_VECTORS(uint, unsigned)
__GPUCC_VECTORS(long, long)
__GPUCC_VECTORS(ulong, unsigned long)
__GPUCC_VECTORS(longlong, long long)
__GPUCC_VECTORS(ulonglong, unsigned long long)
__GPUCC_VECTORS(float, float)
__GPUCC_VECTORS(double, double)
