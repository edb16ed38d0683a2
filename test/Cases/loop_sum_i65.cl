// The closed form of this sum needs 65 bits.

// RUN: %run-levels %s --target-env=opencl1.2 o=0 n=100000 | %exact %s
// CHECK: o = 4999950000

kernel void k(global long *o, long n) {
  long s = 0;
  for (long i = 0; i < n; i++) s += i;
  o[0] = s;
}
