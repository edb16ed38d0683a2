// Intel's runtime lets every work-item repeat the read of `old`, the later ones after the first has
// overwritten it, and keeps one of their results for all.

// RUN: %run-levels %s --global 32 --local 32 out=0 | %exact %s
// CHECK: out = 12
kernel void swap(global uint *out) {
  local uint row[32];
  uint id = get_local_id(0), old = 0;
  row[id] = id + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id == 0) {
    old = row[3];
    row[3] = row[7];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id == 0)
    *out = row[3] + old;
}
