// DEFINE: %{run} = sh %S/../Inputs/each.sh 'where=0 where=1 where=2' gpucc run -w -cl-std=CL2.0 %s --global 16 --local 16 out=zeros:11
// RUN: %{run} -O0 -DT=char | %exact %s
// RUN: %{run} -O2 -DT=char | %exact %s
// RUN: %{run} -O3 -DT=short | %exact %s
// CHECK-COUNT-3: out = 0 16 -16 -1 15 16 -8 7 16 9 -1

#include "../Inputs/narrow-atomics.h"

__attribute__((noinline)) void anywhere(T *p, int id) { STEPS(T, p, id) }

kernel void k(global T *out, int where) {
  local T own[11];
  int id = get_local_id(0);
  if (id < 11)
    own[id] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (where == 0) {
    STEPS(T, out + 1, id)
  } else if (where == 1) {
    STEPS(T, own + 1, id)
  } else {
    anywhere(where == 2 ? (T *)own + 1 : (T *)out + 1, id);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (where && id < 11)
    out[id] = own[id];
}
