// A ballot is needed only at the kernel's end, far from its loads.
// RUN: gpucc -O2 %s -o %t && %t | %exact %s

#include <hip/hip_runtime.h>

__global__ void k(unsigned *out) {
  unsigned rank = threadIdx.y * blockDim.x + threadIdx.x;
  unsigned a = 3 * rank, b = 5 * rank, c = 7 * rank;
  __syncthreads();
  a = a * 5 + 1 + unsigned(__ballot(a % 2));
  b = b * 5 + 1 + __syncthreads_count(c % 2);
  for (unsigned n = rank / 32 % 4; n; --n)
    b = b * 5 + 1 + unsigned(__ballot(c % 2));
  out[rank] = a + 3 * b + 5 * c;
}

int main() {
  unsigned *out;
  if (hipMallocManaged(&out, 4 * 45))
    return 1;
  k<<<1, dim3(5, 9)>>>(out);
  if (hipDeviceSynchronize())
    return 1;
  // CHECK: 2863311600 2863315475 24869 29969
  printf("%u %u %u %u\n", out[0], out[31], out[32], out[44]);
}
