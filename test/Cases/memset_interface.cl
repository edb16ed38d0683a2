// A zeroed array, for which the translator makes a constant of its own.

// RUN: %run-levels %s --target-env=opencl1.2 o=3,19,4 n=3 | %exact %s
// CHECK: o = 2 19 4

kernel void k(global int *o, int n) {
  int t[16] = {0};
  for (int i = 0; i < n; i++) t[o[i] & 15]++;
  o[0] = t[n & 15];
}
