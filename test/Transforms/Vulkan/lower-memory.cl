// RUN: gpucc -S -emit-llvm --target-env=vulkan1.3 %s -o - \
// RUN:   | gpucc-opt vulkan-assign-bindings,vulkan-lower-memory,adce --target-env=vulkan1.3 \
// RUN:   | FileCheck %s --implicit-check-not='{{ (load|store|getelementptr) }}'

// Each access has a view of its own type.
// CHECK-LABEL: define {{.*}} @two_types(
// CHECK: call i32 @vk.OpLoad.data{{.*}}(i32 1)
// CHECK: sitofp
// CHECK: call void @vk.OpStore.data{{.*}}(i32 2, float
kernel void two_types(global int *data) { ((global float *)data)[2] = data[1]; }

// CHECK-LABEL: define {{.*}} @two_regions(
// CHECK-DAG: call void @vk.OpStore.first{{.*}}, i32 7)
// CHECK-DAG: call void @vk.OpStore.second{{.*}}, i32 7)
kernel void two_regions(global int *first, global int *second, int which) {
  *(which ? first : second) = 7;
}
