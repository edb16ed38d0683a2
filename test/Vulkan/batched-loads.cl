// Loads through a pointer that may be to several buffers share their branches, but not across a store.

// RUN: %vk-levels %s --global 3 a=1,2,3 b=10,20,30 c=100,200,300 out=zeros:3 | %exact %s
// CHECK: out = 13 67 607
// RUN: %vk-run %s --global 3 a=1,2,3 b=10,20,30 c=same:a out=zeros:3 --local 1 -DREADS | grep -x 'out = 9 90 9'
// RUN: %vk %s -o - -DREADS | spirv-dis | grep -c OpSelectionMerge | grep -x 3

kernel void k(global int *a, global int *b, global int *c, global int *out) {
  global int *all[] = {a, b, c}, *p = all[get_global_id(0)];
  int sum = p[0] + p[p[0] % 1 + 1] + p[2];
#ifndef READS
  p[2] = 7;
#endif
  out[get_global_id(0)] = sum + p[2];
}
