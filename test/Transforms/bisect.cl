// -opt-bisect-limit skips optimisations, and never a pass that the target needs.

// RUN: gpucc run -O2 -mllvm -opt-bisect-limit=0 %s --global 4 --local 4 out=zeros:4 2> %t | %exact %s
// RUN: FileCheck %s --check-prefix=NONE --implicit-check-not='BISECT: running' < %t
// RUN: gpucc -mllvm -opt-bisect-limit=2 %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=TWO

// CHECK: out = 9 6 3 0
// NONE: BISECT: NOT running pass (1)
// TWO: BISECT: running pass (2)
// TWO-NEXT: BISECT: NOT running pass (3)

void put(local int *to, _BitInt(33) x) { *to = x * 3; }

kernel void k(global int *out) {
  local int tile[4];
  int id = get_local_id(0);
  put(&tile[id], id);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = tile[3 - id];
}
