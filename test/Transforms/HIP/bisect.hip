// A program is right with every optimisation skipped.

// RUN: gpucc -mllvm -opt-bisect-limit=0 %s -o %t 2> %t.log
// RUN: FileCheck %s --check-prefix=LOG --implicit-check-not='BISECT: running' < %t.log
// RUN: %t | %exact %s

// LOG: BISECT: NOT running pass {{.*}} on {{.*}}reverse
// CHECK: 9 6 3 0

#include <cstdio>
#include <hip/hip_runtime.h>

__device__ int factor = 3;

__global__ void reverse(int *out) {
  int mine = threadIdx.x * factor;
  out[threadIdx.x] = __shfl(mine, 3 - threadIdx.x);
}

int main() {
  int *out, got[4];
  if (hipMalloc(&out, sizeof got))
    return 1;
  reverse<<<1, 4>>>(out);
  if (hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost))
    return 1;
  printf("%d %d %d %d\n", got[0], got[1], got[2], got[3]);
}
