// Sums an array with shuffles, shared memory and an atomic. The same source is right for warps of
// 32 and of 64 lanes.

#include <hip/hip_runtime.h>

__device__ int warpSum(int value) {
  for (int distance = warpSize / 2; distance; distance /= 2)
    value += __shfl_down(value, distance);
  return value;
}

__global__ void __launch_bounds__(256) sum(const int *values, int count, int *total) {
  __shared__ int perWarp[256 / 32];
  int own = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    own += values[i];

  own = warpSum(own);
  if (threadIdx.x % warpSize == 0)
    perWarp[threadIdx.x / warpSize] = own;
  __syncthreads();

  if (threadIdx.x < warpSize) {
    own = warpSum(threadIdx.x < blockDim.x / warpSize ? perWarp[threadIdx.x] : 0);
    if (threadIdx.x == 0)
      atomicAdd(total, own);
  }
}

__managed__ int total;

int main() {
  constexpr int count = 10000;
  int *values;
  if (hipMallocManaged(&values, count * sizeof(int)) != hipSuccess)
    return 1;
  for (int i = 0; i < count; ++i)
    values[i] = i + 1;

  sum<<<8, 256>>>(values, count, &total);
  if (hipGetLastError() != hipSuccess || hipDeviceSynchronize() != hipSuccess)
    return 1;
  printf("1 + ... + %d = %d\n", count, total);
  return hipFree(values);
}
