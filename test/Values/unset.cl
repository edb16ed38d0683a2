// A variable that one work-item sets, and all hand to a broadcast.

// RUN: %run-levels %s -cl-std=CL2.0 --global 4 --local 4 count=5 o=zeros:4 | %exact %s
// CHECK: count = 9
// CHECK: o = 5 6 7 8

// RUN: gpucc -cl-std=CL2.0 --offload-arch=gfx90a -S -emit-llvm %s -o - | FileCheck %s --check-prefix=AMD
// AMD: define {{.*}} @k(
// AMD: br i1
// AMD: atomicrmw add

int handOver(int value) { return work_group_broadcast(value, 0); }
kernel void k(global int *count, global int *o) {
  int first;
  if (get_local_id(0) == 0)
    first = atomic_add(count, 4);
  o[get_local_id(0)] = handOver(first) + get_local_id(0);
}
