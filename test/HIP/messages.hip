// printf, assert and abort.

// RUN: gpucc %s -o %t && %t 2> %t.err | %exact %s && FileCheck %s --check-prefix=ERR < %t.err
// RUN: %t abort | grep -x hipErrorLaunchFailure
// RUN: gpucc -O0 -DNDEBUG %s -o %t && %t | grep -x hipSuccess
// RUN: %for-amd

#include <hip/hip_runtime.h>

__global__ void print(const char *format, long long wide) {
  // CHECK:      -5 1099511627776 ff 2.50 1.000000e-03 x %
  printf("%d %lld %hhx %.2f %e %c %%\n", -5, wide, -1, 2.5f, 1e-3, 'x');
  // CHECK-NEXT: [ left] [ab] [42]
  char unended[] = {'a', 'b', char(wide >> 34)};
  printf("[%5s] [%.*s] [%*zu]\n", wide ? "left" : "right", 2, unended, 1, sizeof(char[42]));
  // CHECK-NEXT: from the host: 7
  printf(format, 7);
}

__global__ void check(int limit, bool aborts) {
  if (aborts)
    abort();
  // ERR: messages.hip:[[@LINE+1]]: void check(int, bool): block [1,0,0], thread [3,0,0]: Assertion `blockIdx.x * 4 + threadIdx.x < limit' failed.
  assert(blockIdx.x * 4 + threadIdx.x < limit);
  __syncthreads();
}

int main(int count, char **) {
  char *format;
  if (hipMallocManaged(&format, 32))
    return 1;
  strcpy(format, "from the host: %d\n");
  print<<<1, 1>>>(format, 1LL << 40);
  check<<<2, 4>>>(7, count > 1);
  // CHECK-NEXT: hipErrorAssert
  puts(hipGetErrorName(hipDeviceSynchronize()));
}
