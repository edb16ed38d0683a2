// Two pointers become a vector of integers.

// RUN: %run-levels %s --target-env=opencl1.2 o=1,2,30,40 a=null b=null | %exact %s
// CHECK: o = 30 40 30 40

kernel void k(global ulong2 *o, global int *a, global int *b) {
  o[0] = (ulong2)((ulong)a, (ulong)b) + o[1];
}
