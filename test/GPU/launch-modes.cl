// A launch asks AMD's driver for what it has, and what a module for any device cannot rely on.

// REQUIRES: radv
// RUN: gpucc --target-env=vulkan1.3 -cl-std=CL2.0 %s -o %t.spv
// RUN: %radv navi21 %t.spv --save=%t.fitted.spv | FileCheck %s --check-prefix=WAVE64
// RUN: spirv-dis %t.fitted.spv | FileCheck %s --implicit-check-not='DenormPreserve 32'

// This GPU has one setting for the denormals of halves and of doubles.
// CHECK-DAG: OpExecutionMode {{.*}} DenormPreserve 16
// CHECK-DAG: OpExecutionMode {{.*}} DenormPreserve 64
// CHECK-DAG: OpExecutionMode {{.*}} SubgroupUniformControlFlowKHR

// Rows of 32 fill only the smaller of its two sizes of wave.
// RUN: %radv navi21 %t.spv --local=32,4 | FileCheck %s --check-prefix=WAVE32
// WAVE64: saveexec_b64
// WAVE32: saveexec_b32
kernel void k(global double *d, global float *f) {
  size_t i = get_global_id(0);
  f[i] *= sub_group_reduce_add(f[i]);
  d[i] *= d[i + 1];
}
