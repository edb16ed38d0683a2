// Cooperative groups: the block, its tiles, the active lanes and the grid.

#pragma once

#include "hip_runtime.h"

namespace cooperative_groups {

/// A block, or some of the lanes of one warp.
class thread_group {
public:
  __GPUCC_DEVICE unsigned size() const {
    return __lanes ? __popcll(__lanes) : blockDim.x * blockDim.y * blockDim.z;
  }
  __GPUCC_DEVICE unsigned num_threads() const { return size(); }
  __GPUCC_DEVICE unsigned thread_rank() const {
    return __lanes ? __popcll(__lanes & __lanemask_lt()) : __rank_in_block();
  }
  __GPUCC_DEVICE bool is_valid() const { return true; }
  __GPUCC_DEVICE void sync() const { __lanes ? __syncwarp() : __syncthreads(); }

  static __GPUCC_DEVICE unsigned __rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }

  /// Zero for a block.
  unsigned long long __lanes = 0;
};

class thread_block : public thread_group {
public:
  static __GPUCC_DEVICE dim3 group_index() { return blockIdx; }
  static __GPUCC_DEVICE dim3 thread_index() { return threadIdx; }
  static __GPUCC_DEVICE dim3 group_dim() { return blockDim; }
  static __GPUCC_DEVICE dim3 dim_threads() { return blockDim; }
  static __GPUCC_DEVICE void sync() { __syncthreads(); }
};

/// The lanes that are active together, numbered from zero.
class coalesced_group : public thread_group {
public:
  __GPUCC_DEVICE void sync() const { __syncwarp(); }
  __GPUCC_DEVICE unsigned meta_group_rank() const { return __index; }
  __GPUCC_DEVICE unsigned meta_group_size() const { return __siblings; }

  template <class __T>
  __GPUCC_DEVICE __T shfl(__T __value, unsigned __rank) const {
    unsigned long long __rest = __lanes;
    for (__rank %= size(); __rank; --__rank)
      __rest &= __rest - 1;
    return __shfl(__value, __ffsll(__rest) - 1);
  }
  template <class __T>
  __GPUCC_DEVICE __T shfl_up(__T __value, unsigned __by) const {
    unsigned __rank = thread_rank();
    return shfl(__value, __by <= __rank ? __rank - __by : __rank);
  }
  template <class __T>
  __GPUCC_DEVICE __T shfl_down(__T __value, unsigned __by) const {
    unsigned __rank = thread_rank();
    return shfl(__value, __by < size() - __rank ? __rank + __by : __rank);
  }
  __GPUCC_DEVICE int any(int __vote) const {
    return __any_sync(__lanes, __vote);
  }
  __GPUCC_DEVICE int all(int __vote) const {
    return __all_sync(__lanes, __vote);
  }
  __GPUCC_DEVICE unsigned long long ballot(int __vote) const {
    return __by_rank(__ballot(__vote));
  }
  template <class __T>
  __GPUCC_DEVICE unsigned long long match_any(__T __value) const {
    return __by_rank(__match_any(__value));
  }

  unsigned __index = 0, __siblings = 1;

private:
  __GPUCC_DEVICE unsigned long long
  __by_rank(unsigned long long __by_lane) const {
    unsigned long long __result = 0, __bit = 1;
    for (auto __rest = __lanes; __rest; __rest &= __rest - 1, __bit <<= 1)
      if (__by_lane & __rest & -__rest)
        __result |= __bit;
    return __result;
  }
};

/// Splits a block or a tile into tiles of \p __size, a power of two.
__GPUCC_DEVICE coalesced_group tiled_partition(const thread_group &__parent,
                                               unsigned __size) {
  coalesced_group __tile;
  unsigned __rank = __parent.thread_rank();
  __tile.__index = __rank / __size;
  __tile.__siblings = (__parent.size() + __size - 1) / __size;
  if (!__parent.__lanes) {
    __tile.__lanes = ~0ULL >> (64 - __size) << (__lane_id() & ~(__size - 1));
    return __tile;
  }
  unsigned __other = 0;
  for (auto __rest = __parent.__lanes; __rest; __rest &= __rest - 1)
    if (__other++ / __size == __tile.__index)
      __tile.__lanes |= __rest & -__rest;
  return __tile;
}

template <unsigned __Size, class __Parent = void>
class thread_block_tile : public coalesced_group {
  static_assert(__Size && !(__Size & (__Size - 1)),
                "a tile's size is a power of two");
#ifdef __HIP_DEVICE_COMPILE__
  static_assert(__Size <= warpSize, "a tile cannot be wider than a warp");
#endif

public:
  __GPUCC_DEVICE explicit thread_block_tile(const coalesced_group &__tile)
      : coalesced_group(__tile) {}
  template <class __Other>
  __GPUCC_DEVICE
  thread_block_tile(const thread_block_tile<__Size, __Other> &__tile)
      : coalesced_group(__tile) {}

  static __GPUCC_DEVICE constexpr unsigned size() { return __Size; }
  static __GPUCC_DEVICE constexpr unsigned num_threads() { return __Size; }
  static __GPUCC_DEVICE unsigned thread_rank() { return __lane_id() % __Size; }

  template <class __T> __GPUCC_DEVICE __T shfl(__T __value, int __rank) const {
    return __shfl(__value, __rank, __Size);
  }
  template <class __T>
  __GPUCC_DEVICE __T shfl_up(__T __value, unsigned __by) const {
    return __shfl_up(__value, __by, __Size);
  }
  template <class __T>
  __GPUCC_DEVICE __T shfl_down(__T __value, unsigned __by) const {
    return __shfl_down(__value, __by, __Size);
  }
  template <class __T>
  __GPUCC_DEVICE __T shfl_xor(__T __value, unsigned __bits) const {
    return __shfl_xor(__value, __bits, __Size);
  }
  __GPUCC_DEVICE unsigned long long ballot(int __vote) const {
    return __ballot_sync(__lanes, __vote) >> (__lane_id() & ~(__Size - 1));
  }
};

/// Only an AMD GPU can synchronise it: elsewhere, its blocks need not run at
/// the same time.
class grid_group {
public:
  static __GPUCC_DEVICE unsigned long long num_blocks() {
    return 1ULL * gridDim.x * gridDim.y * gridDim.z;
  }
  static __GPUCC_DEVICE unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x +
           blockIdx.x;
  }
  static __GPUCC_DEVICE unsigned long long size() {
    return num_blocks() * thread_block().size();
  }
  static __GPUCC_DEVICE unsigned long long num_threads() { return size(); }
  static __GPUCC_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block().size() + thread_block().thread_rank();
  }
  static __GPUCC_DEVICE dim3 group_dim() { return gridDim; }
  static __device__ bool is_valid() __asm__("__gpucc_grid_is_valid");
#if defined(__SPIRV__) && defined(__HIP_DEVICE_COMPILE__)
  __attribute__((error("only an AMD GPU can synchronise a whole grid")))
#endif
  static __device__ void sync() __asm__("__gpucc_sync_grid");
};

__GPUCC_DEVICE thread_block this_thread_block() { return {}; }
__GPUCC_DEVICE grid_group this_grid() { return {}; }
__GPUCC_DEVICE coalesced_group coalesced_threads() {
  coalesced_group __group;
  __group.__lanes = __activemask();
  return __group;
}

template <unsigned __Size, class __Parent>
__GPUCC_DEVICE thread_block_tile<__Size, __Parent>
tiled_partition(const __Parent &__parent) {
  return thread_block_tile<__Size, __Parent>(tiled_partition(__parent, __Size));
}

template <class __G> __GPUCC_DEVICE void sync(const __G &__group) {
  __group.sync();
}
template <class __G>
__GPUCC_DEVICE auto group_size(const __G &__group) -> decltype(__group.size()) {
  return __group.size();
}
template <class __G>
__GPUCC_DEVICE auto thread_rank(const __G &__group)
    -> decltype(__group.size()) {
  return __group.thread_rank();
}

} // namespace cooperative_groups
