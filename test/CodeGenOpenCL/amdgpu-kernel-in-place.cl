// A struct argument that a kernel only reads needs no scratch.

// RUN: gpucc abi --offload-arch=gfx90a %s | FileCheck %s
// RUN: gpucc abi --offload-arch=gfx90a --abi=clang %s | FileCheck %s --check-prefix=CLANG

typedef struct { float taps[256]; int n; } Filter;

// CHECK: kernel direct
// CHECK-NEXT: scratch 0 bytes
// CLANG: kernel direct
// CLANG-NEXT: scratch 1032 bytes
kernel void direct(Filter f, global float *out, int i) { *out = f.taps[i & 255]; }

// CHECK: kernel oneWrite
// CHECK-NEXT: scratch 0 bytes
kernel void oneWrite(Filter f, global float *out, int i) { f.n += 1; *out = f.taps[i & 255] * f.n; }
