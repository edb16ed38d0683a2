// PoCL's usual method goes wrong where a branch or a loop decides on a barrier.

// RUN: %run-levels %s --kernel chain --global 8 --local 8 out=zeros:10 mode=0 | %exact %s
// CHECK: out = 1 2 3 4 5 6 7 0 0 0
kernel void chain(global int *out, int mode) {
  local int s[8];
  int t = get_local_id(0);
  s[t] = t;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (mode == 0) {
    int next = s[(t + 1) % 8];
    barrier(CLK_LOCAL_MEM_FENCE);
    s[t] = next;
  } else if (mode == 2) {
    atomic_add(out + 9, t);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[t] = s[t];
}
