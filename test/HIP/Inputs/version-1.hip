// The source of version-1.spvasm, a module with the first format of the manifest.
#include <hip/hip_runtime.h>
__device__ int numbers[2] = {3, 4}, *second = &numbers[1];
extern "C" __global__ void __launch_bounds__(1) fetch(int *out) {
  extern __shared__ int copy[];
  copy[threadIdx.x] = *second;
  *out = copy[0];
}
