// PoCL has all work-items go round a loop with a barrier equally often.

// RUN: %run-levels %s --kernel k --global 4 --local 4 r=zeros:4 first=0 | %exact %s
// RUN: %run-levels %s --kernel helped --global 4 --local 4 r=zeros:4 t=local:4 first=0 | %exact %s
// CHECK: r = 3 5 7 9
#define COUNT                                                                  \
  int l = get_local_id(0), s = 0;                                              \
  for (int i = 0; i <= l; ++i) {                                               \
    if (i == first) {                                                          \
      t[l] = 3 - l;                                                            \
      barrier(CLK_LOCAL_MEM_FENCE);                                            \
      s = t[3 - l] + 2;                                                        \
    }                                                                          \
    ++s;                                                                       \
  }                                                                            \
  r[l] = s
kernel void k(global int *r, int first) {
  local int t[4];
  COUNT;
}
__attribute__((noinline)) void count(global int *r, local int *t, int first) { COUNT; }
kernel void helped(global int *r, local int *t, int first) { count(r, t, first); }
