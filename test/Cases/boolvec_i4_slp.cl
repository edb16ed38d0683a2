// Four comparisons of neighbours in memory.

// RUN: %run-levels %s --target-env=opencl1.2 o=0 a=1,2,3,4 | %exact %s
// CHECK: o = 1
// RUN: %run-levels %s --target-env=opencl1.2 o=0 a=1,2,3,-4 | %exact --check-prefix=CASE2 %s
// CASE2: o = 0

kernel void k(global int *o, global const int *a) {
  int p = a[0], q = a[1], r = a[2], s = a[3];
  if (p > 0 && q > 0 && r > 0 && s > 0) o[0] = 1;
}
