// gpucc run takes a HIP kernel, unless that needs the HIP runtime.

// RUN: gpucc run %s --global 4 --local 4 x=1,4,9,16 | grep -x 'x = 7 6 9 8'
// RUN: %fails gpucc run %s -DSERVICES --global 4 x=1,4,9,16 | %errors %s

#include <hip/hip_runtime.h>

__device__ int base = 5;
extern "C" __global__ void k(float *x) {
  x[threadIdx.x] = __shfl_xor(sqrtf(x[threadIdx.x]), 1) + base;
#ifdef SERVICES
  extern __shared__ float dynamic[];
  // CHECK-DAG: standalone.hip:[[@LINE+1]]:{{[0-9]+}}: error: dynamic shared memory needs the HIP runtime
  x[4] = dynamic[threadIdx.x];
  // CHECK-DAG: standalone.hip:[[@LINE+1]]:{{[0-9]+}}: error: printf needs the HIP runtime
  printf("%d\n", base);
  // CHECK-DAG: standalone.hip:[[@LINE+1]]:{{[0-9]+}}: error: assert needs the HIP runtime
  assert(x[0] > 0);
#endif
}
