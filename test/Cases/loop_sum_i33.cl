// The closed form of this sum needs 33 bits.

// RUN: %run-levels %s --target-env=opencl1.2 o=0 n=65536 | %exact %s
// CHECK: o = 2147450880
// RUN: %run-levels %s --target-env=opencl1.2 o=7 n=-3 | %exact --check-prefix=CASE2 %s
// CASE2: o = 0

kernel void k(global int *o, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += i;
  o[0] = s;
}
