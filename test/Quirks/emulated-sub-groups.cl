// With its vectoriser off, Intel's runtime emulates sub-groups, and then steps the counter of a loop
// with a barrier once for each lane.

// DEFINE: %{run} = %run-levels -cl-std=CL3.0 %s --global 256 --local 256 sum=0 sums=local:256 --kernel
// RUN: %{run} hinted | %exact %s
// RUN: %{run} compares | %exact %s
// CHECK: sum = 32640
static void reduce(global int *sum, local int *sums) {
  int self = get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id();
  sums[self] = self;
  barrier(CLK_LOCAL_MEM_FENCE);
  int count = get_local_size(0);
  for (; count > 65; count /= 2) {
    if (self < count / 2)
      sums[self] += sums[self + count / 2];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (self < 64)
    atomic_add(sum, sums[self]);
}

__attribute__((vec_type_hint(float4))) kernel void hinted(global int *sum, local int *sums) {
  reduce(sum, sums);
}

kernel void compares(global int *sum, local int *sums) {
  int own;
  volatile size_t address = (size_t)&own;
  reduce(sum, sums);
}
