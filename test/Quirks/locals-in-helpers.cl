// PoCL finds a kernel's local variable only where the kernel itself names it.

// RUN: %run-levels %s --global 4 --local 4 o=zeros:4 | %exact %s
// CHECK: o = 7 8 9 10
static __attribute__((noinline)) void add(local uint *s, uint t) { s[t] += 7; }
kernel void k(global uint *o) {
  local uint s[4];
  uint t = get_local_id(0);
  s[t] = t;
  add(s, t);
  o[t] = s[t];
}
