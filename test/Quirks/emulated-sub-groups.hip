// As in emulated-sub-groups.cl, where warps would be the sub-groups.

// RUN: %passes-at -O2 -O0

#include "../HIP/Inputs/check.h"

__global__ void reduce(int *sum) {
  __shared__ int sums[256];
  int own, self = threadIdx.x;
  [[maybe_unused]] volatile size_t address = size_t(&own);
  sums[self] = self;
  __syncthreads();
  for (int by = blockDim.x / 2; by > warpSize; by /= 2) {
    if (self < by)
      sums[self] += sums[self + by];
    __syncthreads();
  }
  int part = __reduce_add_sync(~0ULL, sums[self]);
  if (self < 2 * warpSize && self % warpSize == 0)
    atomicAdd(sum, part);
}

int main() {
  int *sum = allocate<int>(1);
  reduce<<<1, 256>>>(sum);
  waitForKernels();
  EXPECT(*sum == 32640);
  return verdict();
}
