// Atomic functions, for the device, for the block (_block) and for the whole
// system (_system). All are relaxed.

#pragma once

#include "hip_math.h"

// With no lines of its own, so that what a device lacks is reported at the
// call.
#define __GPUCC_AT_CALL __GPUCC_DEVICE __attribute__((nodebug))

namespace __gpucc {
/// Never deduced, so that only the pointer chooses the type.
template <class T>
using atomic =
    typename enable_if<(__is_integral(T) || __is_floating_point(T)) &&
                           (sizeof(T) == 4 || sizeof(T) == 8),
                       T>::type;

template <int Bytes> struct word {
  using type = unsigned;
};
template <> struct word<8> {
  using type = unsigned long long;
};

/// Compares bits, as the hardware does.
template <int Scope, class T> __GPUCC_AT_CALL T swap_if(T *at, T old, T value) {
  using W = typename word<sizeof(T)>::type;
  W seen = __builtin_bit_cast(W, old);
  __hip_atomic_compare_exchange_strong(
      reinterpret_cast<W *>(at), &seen, __builtin_bit_cast(W, value),
      __ATOMIC_RELAXED, __ATOMIC_RELAXED, Scope);
  return __builtin_bit_cast(T, seen);
}

/// Replaces a word by what \p change makes of it, and returns the old one.
template <class T, class Change> __GPUCC_DEVICE T update(T *at, Change change) {
  auto *word = reinterpret_cast<unsigned *>(at);
  for (unsigned seen = *word, old;; seen = old) {
    T value = __builtin_bit_cast(T, seen);
    old = swap_if<__HIP_MEMORY_SCOPE_AGENT>(
        word, seen, __builtin_bit_cast(unsigned, change(value)));
    if (old == seen)
      return value;
  }
}
} // namespace __gpucc

#define __GPUCC_ATOMIC(name, operation, scope)                                 \
  template <class __T>                                                         \
  __GPUCC_AT_CALL __T name(__T *__at, __gpucc::atomic<__T> __value) {          \
    return __hip_atomic_##operation(__at, __value, __ATOMIC_RELAXED, scope);   \
  }

#define __GPUCC_ATOMICS(suffix, scope)                                         \
  __GPUCC_ATOMIC(atomicAdd##suffix, fetch_add, scope)                          \
  __GPUCC_ATOMIC(atomicSub##suffix, fetch_sub, scope)                          \
  __GPUCC_ATOMIC(atomicMin##suffix, fetch_min, scope)                          \
  __GPUCC_ATOMIC(atomicMax##suffix, fetch_max, scope)                          \
  __GPUCC_ATOMIC(atomicAnd##suffix, fetch_and, scope)                          \
  __GPUCC_ATOMIC(atomicOr##suffix, fetch_or, scope)                            \
  __GPUCC_ATOMIC(atomicXor##suffix, fetch_xor, scope)                          \
  __GPUCC_ATOMIC(atomicExch##suffix, exchange, scope)                          \
  template <class __T>                                                         \
  __GPUCC_AT_CALL __T atomicCAS##suffix(__T *__at, __gpucc::atomic<__T> __old, \
                                        __gpucc::atomic<__T> __value) {        \
    return __gpucc::swap_if<scope>(__at, __old, __value);                      \
  }                                                                            \
  extern "C" __device__ unsigned atomicInc##suffix(unsigned *, unsigned);      \
  extern "C" __device__ unsigned atomicDec##suffix(unsigned *, unsigned);

__GPUCC_ATOMICS(, __HIP_MEMORY_SCOPE_AGENT)
__GPUCC_ATOMICS(_block, __HIP_MEMORY_SCOPE_WORKGROUP)
__GPUCC_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM)

template <class = void>
__GPUCC_AT_CALL unsigned short
atomicCAS(unsigned short *__at, unsigned short __old, unsigned short __value) {
  __hip_atomic_compare_exchange_strong(__at, &__old, __value, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED,
                                       __HIP_MEMORY_SCOPE_AGENT);
  return __old;
}

// -munsafe-fp-atomics decides whether a sum is the hardware's own.
__GPUCC_ATOMIC(safeAtomicAdd, fetch_add, __HIP_MEMORY_SCOPE_AGENT)
__GPUCC_ATOMIC(unsafeAtomicAdd, fetch_add, __HIP_MEMORY_SCOPE_AGENT)
__GPUCC_ATOMIC(atomicAddNoRet, fetch_add, __HIP_MEMORY_SCOPE_AGENT)
#define __GPUCC_ALSO(name, as)                                                 \
  __GPUCC_DEVICE float name(float *__at, float __x) { return as(__at, __x); }  \
  __GPUCC_DEVICE double name(double *__at, double __x) { return as(__at, __x); }
__GPUCC_ALSO(safeAtomicMax, atomicMax)
__GPUCC_ALSO(safeAtomicMin, atomicMin)
__GPUCC_ALSO(unsafeAtomicMax, atomicMax)
__GPUCC_ALSO(unsafeAtomicMin, atomicMin)
