// A partly unrolled loop with a hint.

// RUN: %run-levels %s --target-env=opencl1.2 o=1,2,3,4,5,6,7 n=3 | %exact %s
// CHECK: o = 0 2 3 3 5 6 4

kernel void k(global int *o, int n) {
  #pragma unroll 2
  for (int i = 0; i < n; i++) o[3 * i] = o[i] + 1;
  o[0] = 0;
}
