// Several cases of a switch reach one phi.

// RUN: %run-levels %s --target-env=opencl1.2 o=zeros:5 a=5,11,0,2,0,0,0,7 | %exact %s
// CHECK: o = 11 0 0 0 0
// RUN: %run-levels %s --target-env=opencl1.2 o=zeros:5 a=2,11,0,2,0,0,0,7 | %exact --check-prefix=CASE2 %s
// CASE2: o = 7 0 0 0 1
// RUN: %run-levels %s --target-env=opencl1.2 o=zeros:5 a=3,11,0,2,0,0,0,7 | %exact --check-prefix=CASE3 %s
// CASE3: o = 6 0 6 0 0

kernel void k(global int *o, global const int *a) {
  int r = a[1];
  switch (a[0]) { case 1: case 5: case 9: break; case 2: r = a[7]; o[4] = 1; break; default: r = a[3] * 3; o[2] = r; }
  o[0] = r;
}
