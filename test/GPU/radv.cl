// AMD's Vulkan driver compiles each kernel, for the GPU and the work-group that are named.

// REQUIRES: radv
// RUN: gpucc --target-env=vulkan1.3 %s -o %t.spv
// RUN: %radv vega20 %t.spv | FileCheck %s --check-prefixes=CHECK,GFX9
// RUN: %radv gfx1100 %t.spv | FileCheck %s --check-prefixes=CHECK,GFX11
// RUN: %radv navi21 %t.spv --kernel=share --local=8 | FileCheck %s --check-prefix=WAVE

// CHECK-LABEL: kernel triple:
// CHECK: v_mul_f32
// GFX9: buffer_store_dword
// GFX11: buffer_store_b32
// CHECK: s_endpgm
kernel void triple(global float *x) { x[get_global_id(0)] *= 3; }

// CHECK-LABEL: kernel share:
// CHECK: s_barrier
// WAVE-NOT: kernel triple:
// WAVE: kernel share:
// WAVE-NOT: s_barrier
kernel void share(global int *x, local int *tile) {
  tile[get_local_id(0)] = x[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  x[get_global_id(0)] = tile[0];
}
