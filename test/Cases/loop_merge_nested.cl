// Nested loops with hints, whose exits meet.

// RUN: %run-levels %s --target-env=opencl1.2 o=1,0,1,1 n=4 | %exact %s
// CHECK: o = 1 0 1 3

kernel void k(global int *o, int n) {
  #pragma nounroll
  for (int i = 0; i < n; i++) {
  #pragma nounroll
  for (int j = 0; j < i; j++) if (o[j]) o[i] += j;
  }
}
