#include <hip/hip_runtime.h>

__global__ void product(const float *x, float *y, int n) {
  __shared__ float tile[16];
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    tile[threadIdx.x] = x[start + threadIdx.x];
    __syncthreads();
    for (int k = 0; k < 16; ++k)
      sum += tile[k] * tile[(k + threadIdx.x) % 16];
    __syncthreads();
  }
  y[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
