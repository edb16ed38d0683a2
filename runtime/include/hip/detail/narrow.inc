// A floating-point type of 16 bits, its pair, and their functions. A value is
// stored as its bits and computed as a float, which is exact for the basic
// operations.
//
// The includer defines, and this file undefines:
//   __GPUCC_T, __GPUCC_T2       the types, beside which are those ending in _raw
//   __GPUCC_NAME(before, after) the name of a function, around that of the format
//   __GPUCC_DIGITS              the bits of the fraction
//   __GPUCC_WIDEN(bits), __GPUCC_ROUND(value, mode), __GPUCC_FMA(a, b, c)
//   __GPUCC_FLOAT_OF(integer)   a float that rounds as the integer would
//   __GPUCC_CONVERTS, __GPUCC_HAS_OPERATORS    0 or 1

#define __GPUCC_RAW_(T) T##_raw
#define __GPUCC_RAW(T) __GPUCC_RAW_(T)
#define __GPUCC_BITS(bits) __GPUCC_T(__GPUCC_RAW(__GPUCC_T){static_cast<unsigned short>(bits)})
#define __GPUCC_OF(value) __GPUCC_BITS(__GPUCC_ROUND(value, __gpucc::nearest))
#define __GPUCC_A __GPUCC_WIDEN(__a.__x)
#define __GPUCC_B __GPUCC_WIDEN(__b.__x)
#define __GPUCC_INFINITY (0x7fff >> __GPUCC_DIGITS << __GPUCC_DIGITS)

struct __GPUCC_RAW(__GPUCC_T) {
  unsigned short x;
};
struct __GPUCC_RAW(__GPUCC_T2) {
  unsigned short x, y;
};

#define __GPUCC_ARITHMETIC(X, T) X(T, +) X(T, -) X(T, *) X(T, /)
#define __GPUCC_ASSIGNING(T, op) \
  __GPUCC_BOTH T &operator op##=(const T &__b) { return *this = *this op __b; }

struct __GPUCC_T {
  __GPUCC_T() = default;
  __GPUCC_BOTH constexpr __GPUCC_T(__GPUCC_RAW(__GPUCC_T) __raw) : __x(__raw.x) {}
  __GPUCC_BOTH operator __GPUCC_RAW(__GPUCC_T)() const { return {__x}; }

#if __GPUCC_CONVERTS
  __GPUCC_BOTH __GPUCC_T(float __value) : __x(__GPUCC_ROUND(__value, __gpucc::nearest)) {}
  __GPUCC_BOTH __GPUCC_T(double __value)
      : __x(__gpucc::parts_of(__value).narrow(__GPUCC_DIGITS, __gpucc::nearest)) {}
  template <class __I, class = __gpucc::if_integer<__I>>
  __GPUCC_BOTH __GPUCC_T(__I __value) : __GPUCC_T(__GPUCC_FLOAT_OF(__value)) {}
  __GPUCC_BOTH operator float() const { return __GPUCC_WIDEN(__x); }
#endif

#if __GPUCC_HAS_OPERATORS
  // Templates, so that beside another type this one simply becomes a float.
#define __GPUCC_ON_ONES(T, op) \
  template <class __H, class = decltype(static_cast<unsigned short T::*>(&__H::__x))> \
  __GPUCC_BOTH T operator op(const __H &__b) const { \
    return __GPUCC_OF(__GPUCC_WIDEN(__x) op __GPUCC_B); \
  }
  __GPUCC_ARITHMETIC(__GPUCC_ON_ONES, __GPUCC_T)
  __GPUCC_ARITHMETIC(__GPUCC_ASSIGNING, __GPUCC_T)
  __GPUCC_BOTH __GPUCC_T operator+() const { return *this; }
  __GPUCC_BOTH __GPUCC_T operator-() const { return __GPUCC_BITS(__x ^ 0x8000); }
  __GPUCC_BOTH __GPUCC_T &operator++() { return *this += __GPUCC_OF(1.0f); }
  __GPUCC_BOTH __GPUCC_T &operator--() { return *this -= __GPUCC_OF(1.0f); }
  __GPUCC_BOTH __GPUCC_T operator++(int) { __GPUCC_T __old = *this; return ++*this, __old; }
  __GPUCC_BOTH __GPUCC_T operator--(int) { __GPUCC_T __old = *this; return --*this, __old; }
#endif

  unsigned short __x;
};

struct alignas(4) __GPUCC_T2 {
  __GPUCC_T2() = default;
  __GPUCC_BOTH constexpr __GPUCC_T2(__GPUCC_T __a, __GPUCC_T __b) : x(__a), y(__b) {}
  __GPUCC_BOTH explicit __GPUCC_T2(float __both) : x(__GPUCC_OF(__both)), y(x) {}
  __GPUCC_BOTH constexpr __GPUCC_T2(__GPUCC_RAW(__GPUCC_T2) __raw)
      : x(__GPUCC_BITS(__raw.x)), y(__GPUCC_BITS(__raw.y)) {}
  __GPUCC_BOTH operator __GPUCC_RAW(__GPUCC_T2)() const { return {x.__x, y.__x}; }

#if __GPUCC_HAS_OPERATORS
#define __GPUCC_ON_PAIRS(T, op) \
  __GPUCC_BOTH T operator op(const T &__b) const { return {x op __b.x, y op __b.y}; }
  __GPUCC_ARITHMETIC(__GPUCC_ON_PAIRS, __GPUCC_T2)
  __GPUCC_ARITHMETIC(__GPUCC_ASSIGNING, __GPUCC_T2)
  __GPUCC_BOTH __GPUCC_T2 operator+() const { return *this; }
  __GPUCC_BOTH __GPUCC_T2 operator-() const { return {-x, -y}; }
#endif

  __GPUCC_T x, y;
};

// Conversions

__GPUCC_BOTH float __GPUCC_NAME(__, 2float)(__GPUCC_T __a) { return __GPUCC_A; }
__GPUCC_BOTH __GPUCC_T __GPUCC_NAME(__float2, )(float __a) { return __GPUCC_OF(__a); }
__GPUCC_BOTH __GPUCC_T __GPUCC_NAME(__double2, )(double __a) {
  return __GPUCC_BITS(__gpucc::parts_of(__a).narrow(__GPUCC_DIGITS, __gpucc::nearest));
}
__GPUCC_BOTH unsigned short __GPUCC_NAME(__, _as_ushort)(__GPUCC_T __a) { return __a.__x; }
__GPUCC_BOTH short __GPUCC_NAME(__, _as_short)(__GPUCC_T __a) { return __a.__x; }
__GPUCC_BOTH __GPUCC_T __GPUCC_NAME(__ushort_as_, )(unsigned short __a) { return __GPUCC_BITS(__a); }
__GPUCC_BOTH __GPUCC_T __GPUCC_NAME(__short_as_, )(short __a) { return __GPUCC_BITS(__a); }

#define __GPUCC_FROM_BY(name, suffix, T, value, mode) \
  __GPUCC_BOTH __GPUCC_T __GPUCC_NAME(name, suffix)(T __a) { \
    return __GPUCC_BITS(__GPUCC_ROUND(value, __gpucc::mode)); \
  }
#define __GPUCC_FROM(name, T, value) \
  __GPUCC_FROM_BY(name, _rn, T, value, nearest) __GPUCC_FROM_BY(name, _rz, T, value, towards_zero) \
  __GPUCC_FROM_BY(name, _ru, T, value, up) __GPUCC_FROM_BY(name, _rd, T, value, down)
#define __GPUCC_FROM_INTEGER(name, T) __GPUCC_FROM(name, T, __GPUCC_FLOAT_OF(__a))
__GPUCC_FROM(__float2, float, __a)
__GPUCC_FROM_INTEGER(__short2, short) __GPUCC_FROM_INTEGER(__ushort2, unsigned short)
__GPUCC_FROM_INTEGER(__int2, int) __GPUCC_FROM_INTEGER(__uint2, unsigned)
__GPUCC_FROM_INTEGER(__ll2, long long) __GPUCC_FROM_INTEGER(__ull2, unsigned long long)

#define __GPUCC_PAIR(name, parameters, ...) \
  __GPUCC_BOTH __GPUCC_T2 name parameters { return {__VA_ARGS__}; }
__GPUCC_PAIR(__GPUCC_NAME(make_, 2), (__GPUCC_T __a, __GPUCC_T __b), __a, __b)
__GPUCC_PAIR(__GPUCC_NAME(__halves2, 2), (__GPUCC_T __a, __GPUCC_T __b), __a, __b)
__GPUCC_PAIR(__GPUCC_NAME(__float2, 2_rn), (float __a), __GPUCC_OF(__a), __GPUCC_OF(__a))
__GPUCC_PAIR(__GPUCC_NAME(__floats2, 2_rn), (float __a, float __b), __GPUCC_OF(__a), __GPUCC_OF(__b))
__GPUCC_PAIR(__GPUCC_NAME(__float22, 2_rn), (float2 __a), __GPUCC_OF(__a.x), __GPUCC_OF(__a.y))
__GPUCC_PAIR(__GPUCC_NAME(__low2, 2), (__GPUCC_T2 __a), __a.x, __a.x)
__GPUCC_PAIR(__GPUCC_NAME(__high2, 2), (__GPUCC_T2 __a), __a.y, __a.y)
__GPUCC_PAIR(__lowhigh2highlow, (__GPUCC_T2 __a), __a.y, __a.x)
__GPUCC_PAIR(__GPUCC_NAME(__lows2, 2), (__GPUCC_T2 __a, __GPUCC_T2 __b), __a.x, __b.x)
__GPUCC_PAIR(__GPUCC_NAME(__highs2, 2), (__GPUCC_T2 __a, __GPUCC_T2 __b), __a.y, __b.y)
__GPUCC_BOTH __GPUCC_T __GPUCC_NAME(__low2, )(__GPUCC_T2 __a) { return __a.x; }
__GPUCC_BOTH __GPUCC_T __GPUCC_NAME(__high2, )(__GPUCC_T2 __a) { return __a.y; }
__GPUCC_BOTH float __low2float(__GPUCC_T2 __a) { return __GPUCC_WIDEN(__a.x.__x); }
__GPUCC_BOTH float __high2float(__GPUCC_T2 __a) { return __GPUCC_WIDEN(__a.y.__x); }
__GPUCC_BOTH float2 __GPUCC_NAME(__, 22float2)(__GPUCC_T2 __a) {
  return {__low2float(__a), __high2float(__a)};
}

// Comparisons. Each has a form that is also true for NaN, with a "u".

__GPUCC_BOTH bool __hisnan(__GPUCC_T __a) { return (__a.__x & 0x7fff) > __GPUCC_INFINITY; }
__GPUCC_BOTH int __hisinf(__GPUCC_T __a) {
  return (__a.__x == __GPUCC_INFINITY) - (__a.__x == (0x8000 | __GPUCC_INFINITY));
}
#define __GPUCC_TRUTH(test) __GPUCC_OF(test ? 1.0f : 0.0f)
__GPUCC_PAIR(__hisnan2, (__GPUCC_T2 __a), __GPUCC_TRUTH(__hisnan(__a.x)), __GPUCC_TRUTH(__hisnan(__a.y)))
__GPUCC_PAIR(__hisinf2, (__GPUCC_T2 __a), __GPUCC_TRUTH(__hisinf(__a.x)), __GPUCC_TRUTH(__hisinf(__a.y)))

#define __GPUCC_TEST(name, test) \
  __GPUCC_BOTH bool __h##name(__GPUCC_T __a, __GPUCC_T __b) { return test; } \
  __GPUCC_PAIR(__h##name##2, (__GPUCC_T2 __a, __GPUCC_T2 __b), \
               __GPUCC_TRUTH(__h##name(__a.x, __b.x)), __GPUCC_TRUTH(__h##name(__a.y, __b.y))) \
  __GPUCC_BOTH bool __hb##name##2(__GPUCC_T2 __a, __GPUCC_T2 __b) { \
    return __h##name(__a.x, __b.x) && __h##name(__a.y, __b.y); \
  }
#define __GPUCC_TESTS(name, test) \
  __GPUCC_TEST(name, test) __GPUCC_TEST(name##u, __hisnan(__a) || __hisnan(__b) || (test))
#define __GPUCC_ORDERS(X) X(eq, ==) X(lt, <) X(le, <=) X(gt, >) X(ge, >=)
#define __GPUCC_ORDER(name, op) __GPUCC_TESTS(name, __GPUCC_A op __GPUCC_B)
__GPUCC_ORDERS(__GPUCC_ORDER)
__GPUCC_TESTS(ne, __hlt(__a, __b) || __hgt(__a, __b))

#if __GPUCC_HAS_OPERATORS
#define __GPUCC_COMPARE_PAIRS(name, op) \
  __GPUCC_BOTH bool operator op(__GPUCC_T2 __a, __GPUCC_T2 __b) { return __hb##name##2(__a, __b); }
__GPUCC_ORDERS(__GPUCC_COMPARE_PAIRS) __GPUCC_COMPARE_PAIRS(ne, !=)
// With conversions, floats are compared.
#if !__GPUCC_CONVERTS
#define __GPUCC_COMPARE_ONES(name, op) \
  __GPUCC_BOTH bool operator op(__GPUCC_T __a, __GPUCC_T __b) { return __h##name(__a, __b); }
__GPUCC_ORDERS(__GPUCC_COMPARE_ONES) __GPUCC_COMPARE_ONES(neu, !=)
#endif
#endif

// Arithmetic

#define __GPUCC_UNARY_ON(where, one, two, result) \
  where __GPUCC_T one(__GPUCC_T __a) { return result; } \
  where __GPUCC_T2 two(__GPUCC_T2 __a) { return {one(__a.x), one(__a.y)}; }
#define __GPUCC_BINARY_ON(where, one, two, result) \
  where __GPUCC_T one(__GPUCC_T __a, __GPUCC_T __b) { return __GPUCC_OF(result); } \
  where __GPUCC_T2 two(__GPUCC_T2 __a, __GPUCC_T2 __b) { return {one(__a.x, __b.x), one(__a.y, __b.y)}; }
__GPUCC_UNARY_ON(__GPUCC_BOTH, __hneg, __hneg2, __GPUCC_BITS(__a.__x ^ 0x8000))
__GPUCC_UNARY_ON(__GPUCC_BOTH, __habs, __habs2, __GPUCC_BITS(__a.__x & 0x7fff))
__GPUCC_BINARY_ON(__GPUCC_BOTH, __hadd, __hadd2, __GPUCC_A + __GPUCC_B)
__GPUCC_BINARY_ON(__GPUCC_BOTH, __hsub, __hsub2, __GPUCC_A - __GPUCC_B)
__GPUCC_BINARY_ON(__GPUCC_BOTH, __hmul, __hmul2, __GPUCC_A * __GPUCC_B)
__GPUCC_BINARY_ON(__GPUCC_BOTH, __hdiv, __h2div, __GPUCC_A / __GPUCC_B)
__GPUCC_BINARY_ON(__GPUCC_BOTH, __hmax, __hmax2, __builtin_fmaxf(__GPUCC_A, __GPUCC_B))
__GPUCC_BINARY_ON(__GPUCC_BOTH, __hmin, __hmin2, __builtin_fminf(__GPUCC_A, __GPUCC_B))
__GPUCC_BINARY_ON(__GPUCC_BOTH, __hmax_nan, __hmax2_nan, __hisnan(__a) || __hgt(__a, __b) ? __GPUCC_A : __GPUCC_B)
__GPUCC_BINARY_ON(__GPUCC_BOTH, __hmin_nan, __hmin2_nan, __hisnan(__a) || __hlt(__a, __b) ? __GPUCC_A : __GPUCC_B)

#ifdef __HIP__
#define __GPUCC_TO_BY(name, T) \
  __GPUCC_DEVICE T __GPUCC_NAME(__, name)(__GPUCC_T __a) { return __float##name(__GPUCC_A); }
#define __GPUCC_TO(name, T) \
  __GPUCC_TO_BY(name##_rn, T) __GPUCC_TO_BY(name##_rz, T) \
  __GPUCC_TO_BY(name##_ru, T) __GPUCC_TO_BY(name##_rd, T)
__GPUCC_TO(2int, int) __GPUCC_TO(2uint, unsigned)
__GPUCC_TO(2ll, long long) __GPUCC_TO(2ull, unsigned long long)
#define __GPUCC_TO_SHORTS(mode) \
  __GPUCC_DEVICE short __GPUCC_NAME(__, 2short##mode)(__GPUCC_T __a) { \
    return max(-0x8000, min(__float2int##mode(__GPUCC_A), 0x7fff)); \
  } \
  __GPUCC_DEVICE unsigned short __GPUCC_NAME(__, 2ushort##mode)(__GPUCC_T __a) { \
    return min(__float2uint##mode(__GPUCC_A), 0xffffU); \
  }
__GPUCC_TO_SHORTS(_rn) __GPUCC_TO_SHORTS(_rz) __GPUCC_TO_SHORTS(_ru) __GPUCC_TO_SHORTS(_rd)

#define __GPUCC_FUNCTION(name) \
  __GPUCC_UNARY_ON(__GPUCC_DEVICE, h##name, h2##name, __GPUCC_OF(name##f(__GPUCC_A)))
__GPUCC_FUNCTION(ceil) __GPUCC_FUNCTION(floor) __GPUCC_FUNCTION(rint) __GPUCC_FUNCTION(trunc)
__GPUCC_FUNCTION(sqrt) __GPUCC_FUNCTION(rsqrt) __GPUCC_FUNCTION(sin) __GPUCC_FUNCTION(cos)
__GPUCC_FUNCTION(exp) __GPUCC_FUNCTION(exp2) __GPUCC_FUNCTION(exp10)
__GPUCC_FUNCTION(log) __GPUCC_FUNCTION(log2) __GPUCC_FUNCTION(log10)
__GPUCC_UNARY_ON(__GPUCC_DEVICE, hrcp, h2rcp, __GPUCC_OF(1.0f / __GPUCC_A))

#define __GPUCC_VARIANTS(name, op) \
  __GPUCC_BINARY_ON(__GPUCC_DEVICE, name##_rn, name##2_rn, __GPUCC_A op __GPUCC_B) \
  __GPUCC_BINARY_ON(__GPUCC_DEVICE, name##_sat, name##2_sat, __saturatef(__GPUCC_A op __GPUCC_B))
__GPUCC_VARIANTS(__hadd, +) __GPUCC_VARIANTS(__hsub, -) __GPUCC_VARIANTS(__hmul, *)

#define __GPUCC_TERNARY(one, two, result) \
  __GPUCC_DEVICE __GPUCC_T one(__GPUCC_T __a, __GPUCC_T __b, __GPUCC_T __c) { return result; } \
  __GPUCC_DEVICE __GPUCC_T2 two(__GPUCC_T2 __a, __GPUCC_T2 __b, __GPUCC_T2 __c) { \
    return {one(__a.x, __b.x, __c.x), one(__a.y, __b.y, __c.y)}; \
  }
__GPUCC_TERNARY(__hfma, __hfma2, __GPUCC_BITS(__GPUCC_FMA(__a.__x, __b.__x, __c.__x)))
__GPUCC_TERNARY(__hfma_sat, __hfma2_sat, __GPUCC_OF(__saturatef(__GPUCC_WIDEN(__hfma(__a, __b, __c).__x))))

// Templates, which give way to the overloads that programs bring themselves.
#define __GPUCC_ATOMIC_SUMS(name) \
  template <class = void> __GPUCC_DEVICE __GPUCC_T2 name(__GPUCC_T2 *__at, __GPUCC_T2 __value) { \
    return __gpucc::update(__at, [=](__GPUCC_T2 __old) { return __hadd2(__old, __value); }); \
  } \
  template <class = void> __GPUCC_DEVICE __GPUCC_T name(__GPUCC_T *__at, __GPUCC_T __value) { \
    bool __high = reinterpret_cast<__SIZE_TYPE__>(__at) & 2; \
    __GPUCC_T2 __old = __gpucc::update(reinterpret_cast<__GPUCC_T2 *>(__at - __high), [=](__GPUCC_T2 __pair) { \
      return __high ? __GPUCC_T2(__pair.x, __hadd(__pair.y, __value)) \
                    : __GPUCC_T2(__hadd(__pair.x, __value), __pair.y); \
    }); \
    return __high ? __old.y : __old.x; \
  }
__GPUCC_ATOMIC_SUMS(atomicAdd) __GPUCC_ATOMIC_SUMS(unsafeAtomicAdd)
#endif

#undef __GPUCC_T
#undef __GPUCC_T2
#undef __GPUCC_NAME
#undef __GPUCC_DIGITS
#undef __GPUCC_WIDEN
#undef __GPUCC_ROUND
#undef __GPUCC_FLOAT_OF
#undef __GPUCC_FMA
#undef __GPUCC_CONVERTS
#undef __GPUCC_HAS_OPERATORS
