// Shuffles, ballots and votes. A mask has 64 bits whatever the warp's width.

#pragma once

#include "hip_indices.h"
#include "hip_reductions.h"

extern "C" {
__device__ unsigned __lane_id();
__device__ unsigned long long __ballot(int);
/// The word that another lane gives, or zero if that lane takes no part.
__device__ unsigned __gpucc_exchange(unsigned, unsigned __lane);
/// Over the lanes that take part. The kind is a constant Reduction.
__device__ unsigned __gpucc_reduce(unsigned, unsigned __kind);
__device__ void __gpucc_sync_warp();
}

namespace __gpucc {
template <class T> __GPUCC_DEVICE T from_lane(T value, unsigned lane) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
#pragma unroll
  for (unsigned &word : words)
    word = __gpucc_exchange(word, lane);
  __builtin_memcpy(static_cast<void *>(&value), words, sizeof(T));
  return value;
}

/// The lanes of a mask are a list. In each round, a lane's value comes to stand
/// for twice as many of those from it on.
template <class T, class Operation>
__GPUCC_DEVICE T fold_lanes(unsigned long long mask, T value, Operation join) {
  constexpr unsigned none = 64;
  unsigned long long lanes = mask & __ballot(1);
  unsigned long long above = lanes & ~1ULL << __lane_id();
  unsigned next = above ? __builtin_ctzll(above) : none;
#pragma unroll
  for (int span = 1; span < warpSize; span *= 2) {
    T other = from_lane(value, next);
    unsigned beyond = __gpucc_exchange(next, next);
    value = next == none ? value : join(value, other);
    next = next == none ? none : beyond;
  }
  return from_lane(value, __builtin_ctzll(lanes | 1ULL << 63));
}

template <Reduction Signed, Reduction Unsigned, class T, class Operation>
__GPUCC_DEVICE T reduce(unsigned long long mask, T value, Operation join) {
  constexpr unsigned long long all = ~0ULL >> (64 - warpSize);
  constexpr bool is_word = __is_integral(T) && sizeof(T) == sizeof(unsigned);
  // A mask that is not a constant may differ among the lanes.
  if (!is_word || !__builtin_constant_p(mask) || (mask & all) != all)
    return fold_lanes(mask, value, join);
  unsigned word = 0;
  __builtin_memcpy(&word, &value, is_word ? sizeof word : 0);
  word = __gpucc_reduce(word, __is_signed(T) ? Signed : Unsigned);
  __builtin_memcpy(static_cast<void *>(&value), &word,
                   is_word ? sizeof word : 0);
  return value;
}
} // namespace __gpucc

// A width splits the warp into segments, which work by themselves.
template <class __T>
__GPUCC_DEVICE __T __shfl(__T __value, int __lane, int __width = warpSize) {
  return __gpucc::from_lane(__value, (__lane_id() & ~(__width - 1)) |
                                         (__lane & (__width - 1)));
}
template <class __T>
__GPUCC_DEVICE __T __shfl_up(__T __value, unsigned __by,
                             int __width = warpSize) {
  unsigned __self = __lane_id(), __rank = __self & (__width - 1);
  return __gpucc::from_lane(__value, __by <= __rank ? __self - __by : __self);
}
template <class __T>
__GPUCC_DEVICE __T __shfl_down(__T __value, unsigned __by,
                               int __width = warpSize) {
  unsigned __self = __lane_id(), __above = ~__self & (__width - 1);
  return __gpucc::from_lane(__value, __by <= __above ? __self + __by : __self);
}
template <class __T>
__GPUCC_DEVICE __T __shfl_xor(__T __value, int __bits, int __width = warpSize) {
  unsigned __self = __lane_id(), __other = __self ^ __bits;
  return __gpucc::from_lane(
      __value, __other <= (__self | (__width - 1)) ? __other : __self);
}

__GPUCC_DEVICE unsigned long long __ballot64(int __vote) {
  return __ballot(__vote);
}
__GPUCC_DEVICE unsigned long long __activemask() { return __ballot(1); }
__GPUCC_DEVICE int __any(int __vote) { return __ballot(__vote) != 0; }
__GPUCC_DEVICE int __all(int __vote) { return __ballot(!__vote) == 0; }
__GPUCC_DEVICE void __syncwarp(unsigned long long = 0) { __gpucc_sync_warp(); }

__GPUCC_DEVICE unsigned long long __lanemask_eq() {
  return 1ULL << __lane_id();
}
__GPUCC_DEVICE unsigned long long __lanemask_lt() {
  return __lanemask_eq() - 1;
}
__GPUCC_DEVICE unsigned long long __lanemask_gt() {
  return (~0ULL >> (64 - warpSize)) & ~1ULL << __lane_id();
}

template <class __T>
__GPUCC_DEVICE unsigned long long __match_any(__T __value) {
  unsigned long long __same = 0;
#pragma nounroll
  for (int __lane = 0; __lane < warpSize; ++__lane) {
    __T __other = __gpucc::from_lane(__value, __lane);
    auto *__a = reinterpret_cast<const char *>(&__value),
         *__b = reinterpret_cast<const char *>(&__other);
    bool __equal = true;
    for (unsigned __i = 0; __i < sizeof(__T); ++__i)
      __equal &= __a[__i] == __b[__i];
    __same |= static_cast<unsigned long long>(__equal) << __lane;
  }
  return __same & __ballot(1);
}

// The lanes of a mask are together already, so it only selects results.
#define __GPUCC_MASKED_SHUFFLE(name, Lane)                                     \
  template <class __T>                                                         \
  __GPUCC_DEVICE __T name##_sync(unsigned long long, __T __value, Lane __lane, \
                                 int __width = warpSize) {                     \
    return name(__value, __lane, __width);                                     \
  }
__GPUCC_MASKED_SHUFFLE(__shfl, int)
__GPUCC_MASKED_SHUFFLE(__shfl_up, unsigned)
__GPUCC_MASKED_SHUFFLE(__shfl_down, unsigned)
__GPUCC_MASKED_SHUFFLE(__shfl_xor, int)

__GPUCC_DEVICE unsigned long long __ballot_sync(unsigned long long __mask,
                                                int __vote) {
  return __ballot(__vote) & __mask;
}
__GPUCC_DEVICE int __any_sync(unsigned long long __mask, int __vote) {
  return __ballot_sync(__mask, __vote) != 0;
}
__GPUCC_DEVICE int __all_sync(unsigned long long __mask, int __vote) {
  return __ballot_sync(__mask, !__vote) == 0;
}
template <class __T>
__GPUCC_DEVICE unsigned long long __match_any_sync(unsigned long long __mask,
                                                   __T __value) {
  return __match_any(__value) & __mask;
}
template <class __T>
__GPUCC_DEVICE unsigned long long __match_all_sync(unsigned long long __mask,
                                                   __T __value, int *__same) {
  unsigned long long __lanes = __ballot_sync(__mask, 1);
  *__same = __match_any_sync(__mask, __value) == __lanes;
  return *__same ? __lanes : 0;
}

#define __GPUCC_REDUCE(name, Signed, Unsigned, joined)                         \
  template <class __T>                                                         \
  __GPUCC_DEVICE __T name(unsigned long long __mask, __T __value) {            \
    return __gpucc::reduce<__gpucc::Reduce##Signed,                            \
                           __gpucc::Reduce##Unsigned>(                         \
        __mask, __value, [](__T __a, __T __b) -> __T { return joined; });      \
  }
__GPUCC_REDUCE(__reduce_add_sync, Add, Add, __a + __b)
__GPUCC_REDUCE(__reduce_min_sync, Min, UnsignedMin, __b < __a ? __b : __a)
__GPUCC_REDUCE(__reduce_max_sync, Max, UnsignedMax, __a < __b ? __b : __a)
__GPUCC_REDUCE(__reduce_and_sync, And, And, __a &__b)
__GPUCC_REDUCE(__reduce_or_sync, Or, Or, __a | __b)
__GPUCC_REDUCE(__reduce_xor_sync, Xor, Xor, __a ^ __b)
