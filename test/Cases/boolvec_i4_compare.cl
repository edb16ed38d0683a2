// Four comparisons of lanes, which become a bit cast to i4.

// RUN: %run-levels %s --target-env=opencl1.2 o=0 p=1,2,3,4 q=2,3,4,5 | %exact %s
// CHECK: o = 1
// RUN: %run-levels %s --target-env=opencl1.2 o=0 p=1,2,4,4 q=2,3,4,5 | %exact --check-prefix=CASE2 %s
// CASE2: o = 0

kernel void k(global int *o, int4 p, int4 q) {
  if (p.x < q.x && p.y < q.y && p.z < q.z && p.w < q.w) o[0] = 1;
}
