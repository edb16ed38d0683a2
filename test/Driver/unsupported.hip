// What SPIR-V cannot express is an error at its line, and one run shows them all.

// RUN: rm -f %t && %fails gpucc %hip -Wno-vla %s -o %t | %errors %s
// RUN: not test -e %t

// CHECK-DAG: unsupported.hip:[[@LINE+1]]:53: error: SPIR-V has no recursion, and this call to 'down(int)' is recursive
__device__ int down(int n) { return n < 2 ? n : 3 / down(n - 1); }
__global__ void recursion(int *p) { *p = down(*p); }

// CHECK-DAG: :[[@LINE+1]]:53: error: SPIR-V has no indirect calls
__global__ void pointer(int (**f)(), int *p) { *p = (*f)(); }

// CHECK-DAG: :[[@LINE+1]]:30: error: SPIR-V has no inline assembly
__global__ void assembly() { asm volatile("nop"); }

// CHECK-DAG: :[[@LINE+1]]:40: error: SPIR-V has no equivalent of 'llvm.trap'
__global__ void trap(int n) { if (n) { __builtin_trap(); } }

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: SPIR-V has no arrays whose length is known only at run time
__global__ void sized(int *p) { auto *t = (volatile int *)__builtin_alloca(*p); *p = t[p[1]]; }
