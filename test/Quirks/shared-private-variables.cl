// PoCL lets a group share a private variable of which only an address crosses a barrier.

// DEFINE: %{run} = %run-levels %s --global 4 --local 4 o=1,2,3,4,5,6,7,8
// RUN: %{run} --kernel member | %exact %s
// CHECK: o = 1 3 5 7 5 6 7 8
kernel void member(global uint *o) {
  uint t = get_local_id(0);
  struct { uint head, row[4]; } s;
  for (int i = 0; i < 4; i++)
    s.row[i] = o[t + i];
  barrier(CLK_GLOBAL_MEM_FENCE);
  o[t] = s.row[t % 4];
}

// RUN: %{run} --kernel stored | %exact %s --check-prefix=STORED
// STORED: o = 2 2 4 4 5 6 7 8
__attribute__((noinline)) uint pick(uint t, uint x, uint y) {
  uint *volatile p = t % 2 ? &x : &y;
  barrier(CLK_GLOBAL_MEM_FENCE);
  return *p;
}
kernel void stored(global uint *o) {
  uint t = get_local_id(0);
  o[t] = pick(t, o[t], o[t + 1]);
}
