// Intel's GPU compiler compiles each kernel, with the build options that are given.

// REQUIRES: ocloc
// RUN: gpucc %s -o %t.spv
// RUN: %ocloc tgllp %t.spv | FileCheck %s --check-prefixes=CHECK,FAST
// RUN: %ocloc pvc %t.spv -cl-fp32-correctly-rounded-divide-sqrt | FileCheck %s --check-prefixes=CHECK,EXACT

// CHECK-LABEL: kernel triple:
// CHECK: mul {{.*}}:f
// CHECK: EOT
kernel void triple(global float *x) { x[get_global_id(0)] *= 3; }

// CHECK-LABEL: kernel divide:
// FAST: math.inv {{.*}}:f
// EXACT: math.invm
kernel void divide(global float *x, float y) { x[get_global_id(0)] /= y; }
