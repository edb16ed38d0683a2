// Each work-item has its own copy of a struct argument.

// DEFINE: %{run} = %run-levels %s --global 4 --local 4 o=zeros:4 'box={{10,20,30}}' axis=1
// RUN: %{run} --kernel indexed | %exact %s
// RUN: %{run} --kernel helped | %exact %s
// CHECK: o = 60 61 62 63

typedef struct { int corner[3]; } Box;
kernel void indexed(global int *o, Box box, int axis) {
  int t = get_global_id(0);
  box.corner[axis] += t;
  o[t] = box.corner[0] + box.corner[1] + box.corner[2];
}

__attribute__((noinline)) void move(Box *box, int axis, int by) { box->corner[axis] += by; }
kernel void helped(global int *o, Box box, int axis) {
  move(&box, axis, get_global_id(0));
  barrier(CLK_LOCAL_MEM_FENCE);
  o[get_global_id(0)] = box.corner[0] + box.corner[1] + box.corner[2];
}

// One that is only read is not copied.
// RUN: gpucc -S %s -o - | FileCheck %s --check-prefix=READ
// READ: OpEntryPoint Kernel {{.*}} "read"
// READ-COUNT-2: OpCopyMemory
// READ-NOT: OpCopyMemory
kernel void read(global int *o, Box box, int axis) { *o = box.corner[axis]; }
