// A count that no memory would hold is taken as 1,024.
// RUN: gpucc run %s --global 1 n=3000 | grep -x 'n = 4498500'
// RUN: gpucc %s -Rpass=loop-unroll -o %t 2>&1 | grep 'unrolled loop by a factor of 1024'

kernel void k(global int *n) {
  volatile int sum = 0;
  int count = *n;
#pragma unroll 100000000
  for (int i = 0; i < count; ++i)
    sum += i;
  *n = sum;
}
