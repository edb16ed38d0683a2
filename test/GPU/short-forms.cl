// Under AMD's Vulkan driver these take the instructions that they do in a code object.

// REQUIRES: radv
// RUN: gpucc --target-env=vulkan1.3 %s -o %t.spv
// RUN: %radv navi21 %t.spv --fused=96 | FileCheck %s

// CHECK-LABEL: kernel vectors:
// CHECK: ds_write_b128
// CHECK: ds_read_b128
kernel void vectors(global float4 *x, int n) {
  local float4 tile[256];
  int own = get_local_id(0);
  tile[own] = x[own];
  barrier(CLK_LOCAL_MEM_FENCE);
  x[own] = tile[own ^ n];
}

// CHECK-LABEL: kernel fused:
// CHECK-NOT: v_{{mul|add|cmp}}_{{.*}}f32
// CHECK: v_fma{{c?}}_f32
// CHECK-NOT: v_{{mul|add|cmp}}_{{.*}}f32
// CHECK: v_fma_f64
// CHECK-NOT: v_{{mul|add|cmp}}_{{.*}}f64
// CHECK: s_endpgm
kernel void fused(global float4 *x, global double4 *y) {
  size_t i = get_global_id(0);
  x[i].x = fma(x[i].x, x[i].y, x[i].z);
  y[i].x = fma(y[i].x, y[i].y, y[i].z);
}
