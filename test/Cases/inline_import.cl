// A plain inline function is defined, not imported.

// RUN: %run-levels %s --target-env=opencl1.2 o=0,21 | %exact %s
// CHECK: o = 42 21

inline int twice(int x) { return 2 * x; }
kernel void k(global int *o) {
  o[0] = twice(o[1]);
}
