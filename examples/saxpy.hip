// y = a * x + y, from start to end: gpucc saxpy.hip -o saxpy && ./saxpy

#include <hip/hip_runtime.h>

__global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = a * x[i] + y[i];
}

#define CHECK(call)                                                            \
  if (hipError_t error = (call))                                               \
  return fprintf(stderr, "%s: %s\n", #call, hipGetErrorString(error)), 1

int main() {
  constexpr int n = 4;
  float x[n] = {1, 2, 3, 4}, y[n] = {10, 20, 30, 40}, *deviceX, *deviceY;
  CHECK(hipMalloc(&deviceX, sizeof x));
  CHECK(hipMalloc(&deviceY, sizeof y));
  CHECK(hipMemcpy(deviceX, x, sizeof x, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(deviceY, y, sizeof y, hipMemcpyHostToDevice));

  saxpy<<<(n + 255) / 256, 256>>>(n, 2.5f, deviceX, deviceY);
  CHECK(hipGetLastError());

  CHECK(hipMemcpy(y, deviceY, sizeof y, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceX));
  CHECK(hipFree(deviceY));
  printf("y = %g %g %g %g\n", y[0], y[1], y[2], y[3]);
}
