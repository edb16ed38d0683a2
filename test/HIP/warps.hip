// Shuffles, votes and barriers, in blocks of any shape and in divergent code.

// RUN: %passes-at -O2 -O0
// RUN: %for-amd

#include "Inputs/check.h"
#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ int rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__device__ int size() { return blockDim.x * blockDim.y * blockDim.z; }

__global__ void shuffles() {
  int self = rank(), lane = self % warpSize, first = self - lane;
  int lanes = min(warpSize, size() - first);
  HOLDS(__lane_id() == unsigned(lane));
  HOLDS(__shfl(self, 1) == first + 1);
  HOLDS(__shfl_up(self, 3) == (lane < 3 ? self : self - 3));
  int below = __shfl_down(self, 2, 8), across = __shfl_xor_sync(~0ULL, self, 1);
  HOLDS(lane + 2 >= lanes || below == (lane % 8 < 6 ? self + 2 : self));
  HOLDS(across == (self ^ 1));
  HOLDS(__shfl(self * 0x100000001p0, 0) == first * 0x100000001p0);

  unsigned long long all = ~0ULL >> (64 - lanes);
  HOLDS(__activemask() == all);
  HOLDS(__ballot(lane % 2) == (all & 0xaaaaaaaaaaaaaaaa));
  HOLDS(__any(self == 1) == (first == 0));
  HOLDS(__all(self != 1) == (first != 0));
  HOLDS(__match_any_sync(all, lane / 4) == (all & 15ULL << lane / 4 * 4));
  HOLDS(__reduce_add_sync(all, lane) == lanes * (lanes - 1) / 2);
  HOLDS(__syncthreads_count(self % 3 == 0) == (size() + 2) / 3);
  HOLDS(__syncthreads_or(self == 5));
  HOLDS(!__syncthreads_and(self != 5));
}

__device__ int warpSum(int value) {
  for (int by = warpSize / 2; by; by /= 2)
    value += __shfl_down(value, by);
  return value;
}

__global__ void blockReduction(int *out) {
  __shared__ int sums[32];
  int self = rank(), value = warpSum(self + blockIdx.x);
  if (self % warpSize == 0)
    sums[self / warpSize] = value;
  __syncthreads();
  if (self < warpSize) {
    value = warpSum(self < size() / warpSize ? sums[self] : 0);
    if (self == 0)
      out[blockIdx.x] = value;
  }
}

// No barrier below one warp: its lanes are counted on to run in lock step.
__device__ void finishInWarp(volatile int *sums, int self) {
  for (int by = warpSize; by; by /= 2)
    sums[self] += sums[self + by];
}

__global__ void lockStepReduction(int *out) {
  extern __shared__ int sums[];
  int self = rank();
  sums[self] = self + blockIdx.x;
  __syncthreads();
  for (int by = size() / 2; by > warpSize; by /= 2) {
    if (self < by)
      sums[self] += sums[self + by];
    __syncthreads();
  }
  if (self < warpSize)
    finishInWarp(sums, self);
  if (self == 0)
    out[blockIdx.x] = sums[0];
}

__global__ void earlyReturn(int count, int rounds) {
  __shared__ int ring[128];
  int self = rank(), value = self;
  if (self >= count)
    return;
  for (int round = 0; round < rounds; ++round) {
    ring[self] = value;
    __syncthreads();
    value = ring[(self + 1) % count];
    __syncthreads();
  }
  HOLDS(value == (self + rounds) % count);
  HOLDS(__syncthreads_count(1) == count);
}

// Each warp goes round a different number of times, and lanes drop out.
__global__ void unevenLoops() {
  int self = rank(), lane = self % warpSize, warp = self / warpSize, sum = 0;
  for (int round = 0; round <= warp; ++round)
    sum += __shfl(self, round);
  HOLDS(sum == (warp + 1) * warp * warpSize + warp * (warp + 1) / 2);

  unsigned long long last = 0;
  for (int round = 0; round <= lane % 4; ++round)
    last = __activemask();
  const unsigned long long pattern[] = {~0ULL, 0xeeeeeeeeeeeeeeee, 0xcccccccccccccccc, 0x8888888888888888};
  HOLDS(last == (pattern[lane % 4] & ~0ULL >> (64 - warpSize)));
}

// What is read before a barrier stays as it was, whatever is written after it.
__global__ void scan(int *all) {
  __shared__ int sums[64];
  int self = threadIdx.x, mirrored = all[63 - self];
  sums[self] = 1;
  __syncthreads();
  all[self] = mirrored;
#pragma unroll
  for (int by = 1; by < 64; by *= 2) {
    int earlier = sums[(self - by) & 63] * (self >= by);
    __syncthreads();
    sums[self] += earlier;
    __syncthreads();
  }
  HOLDS(sums[self] == self + 1 && all[self] == 63 - self);
}

__global__ void groups() {
  cg::thread_block block = cg::this_thread_block();
  auto tile = cg::tiled_partition<8>(block);
  int self = block.thread_rank(), sum = self;
  for (unsigned by = tile.size() / 2; by; by /= 2)
    sum += tile.shfl_xor(sum, by);
  HOLDS(sum == self / 8 * 64 + 28);
  HOLDS(int(tile.meta_group_rank()) == self / 8 && tile.meta_group_size() == block.size() / 8);
  HOLDS(tile.ballot(self % 8 == 2) == 4);
  cg::thread_group pair = cg::tiled_partition(tile, 2);
  HOLDS(pair.size() == 2 && int(pair.thread_rank()) == self % 2);
  if (self % 4 == 1) {
    cg::coalesced_group active = cg::coalesced_threads();
    HOLDS(active.size() == warpSize / 4 && int(active.thread_rank()) == self % warpSize / 4);
    HOLDS(active.shfl(self, 1) == self / warpSize * warpSize + 5);
  }
  cg::sync(block);
  HOLDS(cg::this_grid().thread_rank() == blockIdx.x * block.size() + self);
}

int main() {
  for (dim3 shape : {dim3(16, 4), dim3(5, 3, 6)})
    shuffles<<<2, shape>>>();
  waitForKernels();

  int *out = allocate<int>(2);
  for (dim3 shape : {dim3(256), dim3(8, 16)}) {
    int count = shape.x * shape.y, sum = count * (count - 1) / 2;
    for (auto kernel : {blockReduction, lockStepReduction}) {
      out[0] = out[1] = 0;
      kernel<<<2, shape, count * sizeof(int)>>>(out);
      waitForKernels();
      EXPECT(out[0] == sum && out[1] == sum + count);
    }
  }

  int *all = allocate<int>(64);
  for (int i = 0; i < 64; ++i)
    all[i] = i;
  scan<<<1, 64>>>(all);
  earlyReturn<<<2, 128>>>(77, 5);
  unevenLoops<<<2, dim3(16, 8)>>>();
  groups<<<2, dim3(16, 8)>>>();
  return verdict();
}
