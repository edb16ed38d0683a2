// RUN: %ir --target-env=vulkan1.3 %s | gpucc-opt vulkan-assign-bindings,vulkan-inline --target-env=vulkan1.3 \
// RUN:   | FileCheck %s --implicit-check-not='{{(call|define) .*@(takes_pointer|asks_for_id|uncalled)}}'

void takes_pointer(global int *p, int x) { *p = x; }
int asks_for_id(void) { return get_local_id(0); }
int uncalled(void) { return 1; }
// CHECK: define {{.*}} @computes(
int computes(int x) { return abs(x); }

// CHECK: define {{.*}} @k(
// CHECK: call {{.*}} @_Z12get_local_idj(
// CHECK: call {{.*}} @computes(
kernel void k(global int *out) { takes_pointer(out, computes(asks_for_id())); }
