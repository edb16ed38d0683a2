// Kernels in which no lane reads another's store get no barrier of ours.

// RUN: gpucc -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=__gpucc_sync_warp
// RUN: gpucc -S -emit-llvm %s -DRACY -o - | FileCheck %s --check-prefix=RACY
// CHECK: define {{.*}}inPlace
// RACY: call {{.*}}@__gpucc_sync_warp

#include <hip/hip_runtime.h>

__global__ void inPlace(volatile float *x, float *matrix, int n, int pitch) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    x[i] = 2 * x[i];
    for (int j = 1; j < n; ++j)
      matrix[i * pitch + j] += matrix[i * pitch + j - 1];
  }
}

__global__ void carved(float *out, int n) {
  extern __shared__ float sums[];
  float *squares = sums + n;
  int t = threadIdx.x;
  sums[t] = out[t], squares[t] = out[t] * out[t];
  for (int d = blockDim.x / 2; d; d /= 2) {
    __syncthreads();
    if (t < d)
      sums[t] += sums[t + d], squares[t] += squares[t + d];
  }
  if (t == 0)
    *out = sums[0] + squares[0];
}

__global__ void doubleBuffered(float *out, int steps) {
  __shared__ float tile[2][16][16];
  int x = threadIdx.x, y = threadIdx.y, now = 0;
  tile[0][y][x] = out[16 * y + x];
  for (int i = 0; i < steps; ++i, now ^= 1) {
    __syncthreads();
    tile[!now][y][x] = tile[now][x][y] + tile[now][y][(x + 1) % 16];
  }
  out[16 * y + x] = tile[now][y][x];
#ifdef RACY
  out[0] = tile[now][y][x ^ 1];
#endif
}

__global__ void privateBins(const unsigned char *in, int *most, int n) {
  __shared__ int bins[16 * 64];
  for (int bin = 0; bin < 16; ++bin)
    bins[bin * blockDim.x + threadIdx.x] = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    if (int count = ++bins[in[i] % 16 * blockDim.x + threadIdx.x]; count > *most)
      atomicMax(most, count);
}
