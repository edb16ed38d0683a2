// RUN: %ir %s -g -fno-discard-value-names | gpucc-opt check-accesses --describe | FileCheck %s

// With no barrier ahead, a faulty work-item leaves.
// CHECK-LABEL: define {{.*}} @leaves(ptr addrspace(1) {{.*}}, i32 {{.*}}, ptr addrspace(1) %0)
// CHECK-SAME: !vec_type_hint
// CHECK: br i1 %{{.*}}, label %[[LEAVE:.*]], label %[[GO:[0-9a-z.]*]]
// CHECK: [[GO]]:
// CHECK-NEXT: store i32 1,
// CHECK: cmpxchg ptr addrspace(1) %0
kernel void leaves(global int *out, int at) { out[at] = 1; }

// CHECK-LABEL: define {{.*}} @stays(
// CHECK: phi i32 [ 0, %{{.*}} ], [
// CHECK: call {{.*}}barrier
kernel void stays(global int *in, local int *tmp) {
  *tmp = *in;
  barrier(CLK_LOCAL_MEM_FENCE);
}

// What is always within its object gets no check.
// CHECK-LABEL: define {{.*}} @safe(
// CHECK-NOT: icmp ugt
// CHECK: ret void
kernel void safe(int n) {
  volatile int own[2];
  own[1] = n;
}

// CHECK: "checks":{"accesses":[{"place":"{{.*}}check-accesses.cl:10:55","writes":true}
// CHECK-SAME: "objects":["the buffer 'out'",
