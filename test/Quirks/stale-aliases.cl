// Intel's runtime reads sums[0] before the last addition, which it makes through an address from before
// the barrier.

// RUN: %run-levels %s --global 16 --local 16 out=0 | %exact %s
// CHECK: out = 136
kernel void sum(global int *out) {
  local int sums[16];
  int id = get_local_id(0);
  sums[id] = id + 1;
  for (int distance = 8; distance; distance /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < distance)
      sums[id] += sums[id + distance];
  }
  if (id == 0)
    *out = sums[0];
}
