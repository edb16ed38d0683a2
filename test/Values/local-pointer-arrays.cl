// Arrays of pointers to local and constant memory.

// DEFINE: %{run} = %run-levels %s --global 4 --local 4 o=1,2,3,4 n=3
// RUN: %{run} --kernel initialised | %exact %s
// RUN: %{run} --kernel assigned spare=local:4 | %exact %s
// RUN: gpucc --offload-arch=gfx90a %s -o %t
// RUN: gpucc --offload-arch=gfx90a -O0 %s -o %t
// CHECK: o = 4 1 2 3

constant int Near[] = {0, 1}, Far[] = {2, 3};
#define ROTATE                                                                 \
  int t = get_local_id(0);                                                     \
  constant int *steps[2];                                                      \
  steps[0] = Far, steps[1] = Near;                                             \
  buffers[0][t] = o[t];                                                        \
  for (int i = 0; i < n; i++) {                                                \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    buffers[(i + 1) & 1][t] = buffers[i & 1][(t + steps[n & 1][1]) % 4];       \
  }                                                                            \
  o[t] = buffers[n & 1][t]

kernel void initialised(global int *o, int n) {
  local int a[4], b[5];
  local int *const buffers[] = {a, b + 1};
  ROTATE;
}

kernel void assigned(global int *o, int n, local int *spare) {
  local int a[4];
  local int *buffers[2];
  buffers[0] = a, buffers[1] = spare;
  ROTATE;
}
