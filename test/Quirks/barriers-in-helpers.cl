// Intel's runtime loses values across a call to a function that has a barrier.

// RUN: %run-levels %s --global 4 --local 4 out=zeros:4 total=0 | %exact %s
// CHECK: out = 10 10 10 10
__attribute__((noinline)) void meet(void) { barrier(CLK_GLOBAL_MEM_FENCE); }
kernel void k(global int *out, global int *total) {
  int t = get_local_id(0), seen = 0;
  for (int i = 0; i < 4; i++) {
    if (t == 0)
      *total += 1;
    meet();
    seen += *total;
    meet();
  }
  out[t] = seen;
}
