// One condition chooses between two vectors.

// RUN: %run-levels %s --target-env=opencl1.2 o=zeros:1 c=4 | %exact %s
// CHECK: o = 1 1 1 1
// RUN: %run-levels %s --target-env=opencl1.2 o=zeros:1 c=3 | %exact --check-prefix=CASE2 %s
// CASE2: o = 5 5 5 5

kernel void k(global float4 *o, int c) {
  o[0] = c > 3 ? (float4)(1.0f) : (float4)(5.0f);
}
