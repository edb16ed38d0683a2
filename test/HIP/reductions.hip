// __reduce_*_sync, for each operation, type and kind of mask, and each width of warp.

// RUN: %passes-at -O0 -O2
// RUN: env GPUCC_WARP_SIZE=8 %passes-at --warp-size=8
// RUN: %for-amd

#include "Inputs/check.h"

using Mask = unsigned long long;
constexpr Mask All = ~0ULL;

template <class T> __device__ T valueOf(unsigned lane) { return T(int(lane * 37 % 23) - 11); }

template <class T, class Join> __device__ T expected(Mask lanes, Join join) {
  T result = valueOf<T>(__builtin_ctzll(lanes));
  while ((lanes &= lanes - 1))
    result = join(result, valueOf<T>(__builtin_ctzll(lanes)));
  return result;
}

// The lanes of `present` that are in `mask` take part.
template <class T> __device__ __forceinline__ void arithmetic(Mask mask, Mask present) {
  T own = valueOf<T>(__lane_id());
  HOLDS(__reduce_add_sync(mask, own) == expected<T>(mask & present, [](T a, T b) { return a + b; }));
  HOLDS(__reduce_min_sync(mask, own) == expected<T>(mask & present, [](T a, T b) { return a < b ? a : b; }));
  HOLDS(__reduce_max_sync(mask, own) == expected<T>(mask & present, [](T a, T b) { return a < b ? b : a; }));
}

__device__ __forceinline__ void bitwise(Mask mask, Mask present) {
  using T = unsigned;
  T own = valueOf<T>(__lane_id());
  HOLDS(__reduce_and_sync(mask, own) == expected<T>(mask & present, [](T a, T b) { return a & b; }));
  HOLDS(__reduce_or_sync(mask, own) == expected<T>(mask & present, [](T a, T b) { return a | b; }));
  HOLDS(__reduce_xor_sync(mask, own) == expected<T>(mask & present, [](T a, T b) { return a ^ b; }));
}

__device__ Mask lanesOfWarp() {
  unsigned left = blockDim.x - threadIdx.x / warpSize * warpSize;
  return All >> (64 - min(left, unsigned(warpSize)));
}

__global__ void whole() {
  arithmetic<int>(All, lanesOfWarp());
  arithmetic<unsigned>(All, lanesOfWarp());
  bitwise(All, lanesOfWarp());
}

__global__ void divergent() {
  if (0x6b6b6b6b6b6b6b6bULL >> __lane_id() & 1)
    arithmetic<int>(All, lanesOfWarp() & 0x6b6b6b6b6b6b6b6bULL);
}

// Two sets of lanes reduce at once, each by itself.
__global__ void teams() {
  Mask first = 0x9249249249249249ULL;
  arithmetic<double>(first >> __lane_id() & 1 ? first : ~first, lanesOfWarp());
}

// A thread that waits makes the block take turns.
__global__ void waiting(int *flag) {
  if (threadIdx.x == blockDim.x - 1)
    atomicExch(flag, 1);
  while (!atomicAdd(flag, 0))
    ;
  __syncthreads();
  arithmetic<int>(All, lanesOfWarp());
}

int main() {
  int *flags = allocate<int>(2);
  for (unsigned threads : {64, 45}) {
    whole<<<1, threads>>>();
    divergent<<<1, threads>>>();
    teams<<<1, threads>>>();
    waiting<<<1, threads>>>(flags++);
    waitForKernels();
  }
  return verdict();
}
