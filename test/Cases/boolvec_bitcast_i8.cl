// A chain of comparisons, which the optimiser may make a bit cast of a bool vector.

// RUN: %run-levels %s --target-env=opencl1.2 o=9 a=1,2,3,4,5,6,7,8 | %exact %s
// CHECK: o = 1
// RUN: %run-levels %s --target-env=opencl1.2 o=9 a=1,2,3,4,5,6,0,8 | %exact --check-prefix=CASE2 %s
// CASE2: o = 0

kernel void k(global int *o, global const int *a) {
  bool ok = true;
  for (int i = 0; i < 8; i++) ok &= a[i] > 0;
  o[0] = ok;
}
