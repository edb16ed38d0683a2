// RUN: gpucc -S -emit-llvm --target-env=vulkan1.3 %s -o - \
// RUN:   | gpucc-opt vulkan-assign-bindings,vulkan-lower-builtins --target-env=vulkan1.3 \
// RUN:   | FileCheck %s --implicit-check-not='call {{.*}}@_Z{{(12get_local_id|7barrier|3min)}}'
// RUN: gpucc -S -emit-llvm --target-env=vulkan1.3 -DPRINTS %s -o - \
// RUN:   | %fails gpucc-opt vulkan-assign-bindings,vulkan-lower-builtins --target-env=vulkan1.3 \
// RUN:   | %errors %s --check-prefix=PRINTS

// CHECK: call <3 x i32> @vk.OpLoad.LocalInvocationId(
// CHECK: call i32 @llvm.smin.i32(
// CHECK: store i32
// CHECK: call void @vk.OpControlBarrier(
// PRINTS: error: in 'k': a Vulkan shader cannot print
kernel void k(global int *out, int most) {
  *out = min((int)get_local_id(0), most);
  barrier(CLK_GLOBAL_MEM_FENCE);
#ifdef PRINTS
  printf("%d", most);
#endif
}
