// The textbook reduction, whose last load follows a loop of barriers.

// RUN: %run-levels %s --global 8 --local 8 o=0 | %exact %s
// CHECK: o = 36
kernel void k(global int *o) {
  local int s[8];
  int t = get_local_id(0);
  s[t] = t + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int live = get_local_size(0) / 2; live; live /= 2) {
    if (t < live)
      s[t] += s[t + live];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0)
    *o = s[0];
}
