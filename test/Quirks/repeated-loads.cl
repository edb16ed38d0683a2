// PoCL loads a value again after a barrier, when memory has changed.

// RUN: %run-levels %s --kernel rotate_left --global 8 --local 8 x=1,2,3,4,5,6,7,8 s=local:8 | %exact %s
// CHECK: x = 2 3 4 5 6 7 8 1
kernel void rotate_left(global int *x, local int *s) {
  int t = get_local_id(0);
  s[t] = x[t];
  barrier(CLK_LOCAL_MEM_FENCE);
  int v = s[(t + 1) % 8];
  barrier(CLK_LOCAL_MEM_FENCE);
  s[t] = v;
  barrier(CLK_LOCAL_MEM_FENCE);
  x[t] = s[t];
}

// It puts barriers of its own around an inner loop.
// RUN: %run-levels %s --kernel drain --global 4 --local 4 x=1,2,3,4 y=zeros:12 n=3 \
// RUN:   | %exact %s --check-prefix=LOOP
// LOOP: x = 0 0 0 0
// LOOP: y = 1 2 3 4 1 2 3 4 1 2 3 4
kernel void drain(global int *x, global int *y, int n) {
  int t = get_local_id(0), v = x[t], i = 0;
  x[t] = 0;
  do
    y[4 * i + t] = v;
  while (++i < n);
}
