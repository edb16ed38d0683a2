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

// RUN: %run-levels %s --kernel guarded --global 4 --local 4 r=zeros:4 | %exact %s --check-prefix=GUARDED
// GUARDED: r = 3 5 7 9
// The fault is still there without the quirk.
// RUN: %if pocl %{ env POCL_WORK_GROUP_METHOD=loopvec \
// RUN:   gpucc run -O0 %s --kernel guarded --global 4 --local 4 r=zeros:4 | %exact %s --check-prefix=FAULT %}
// FAULT: r = 6 7 8 9
kernel void guarded(global int *r) {
  local int t[4];
  int l = get_local_id(0), s = 0;
  for (int i = 0; i <= l; ++i) {
    if (i == 0) {
      t[l] = 3 - l;
      barrier(CLK_LOCAL_MEM_FENCE);
      s = t[3 - l] + 2;
    }
    ++s;
  }
  r[l] = s;
}
