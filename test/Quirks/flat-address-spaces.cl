// Runtimes for CPUs take any generic pointer for one of the space that is asked about.

// RUN: %run-levels %s -cl-std=CL2.0 --global 2 --local 2 o=zeros:6 extra=local:4 n=6 | %exact %s
// CHECK: o = 100 1 10 10 100 0
global int kept;
__attribute__((noinline)) int spaceOf(int *p) {
  return 100 * (to_global(p) != 0) + 10 * (to_local(p) != 0) + (to_private(p) != 0);
}
kernel void k(global int *o, local int *extra, int n) {
  local int common[2];
  int own[3];
  int *all[] = {o + 5, own + 2, common + 1, extra + 3, &kept, 0};
  for (int i = get_local_id(0); i < n; i += 2)
    o[i] = spaceOf(all[i]);
}
