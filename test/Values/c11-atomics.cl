// Intel's runtime links these only if it is told the language's version.
//
// RUN: gpucc run -cl-std=CL2.0 %s --global 4 n=0 | %exact %s
// RUN: gpucc -cl-std=CL3.0 %s -o %t.spv && gpucc run %t.spv --global 4 n=0 | %exact %s
// CHECK: n = 4

kernel void k(global atomic_int *n) { atomic_fetch_add(n, 1); }
