// `restrict` does not let a load or a store cross a barrier.

// RUN: %run-levels %s --kernel total --global 4 --local 4 out=zeros:4 total=0 | %exact %s
// RUN: %run-levels %s --kernel helped --global 4 --local 4 out=zeros:4 total=0 | %exact %s
// CHECK: out = 10 10 10 10
#define COUNT(out, total)                                                      \
  int t = get_local_id(0), seen = 0;                                           \
  for (int i = 0; i < 4; i++) {                                                \
    if (t == 0)                                                                \
      *total += 1;                                                             \
    meet();                                                                    \
    seen += *total;                                                            \
    meet();                                                                    \
  }                                                                            \
  out[t] = seen
__attribute__((noinline)) void meet(void) { barrier(CLK_GLOBAL_MEM_FENCE); }
kernel void total(global int *restrict out, global int *restrict total) { COUNT(out, total); }
void count(global int *restrict out, global int *restrict total) { COUNT(out, total); }
kernel void helped(global int *out, global int *total) { count(out, total); }

// RUN: %run-levels %s --kernel reduce --global 4 --local 4 x=1,2,3,4 s=local:4 \
// RUN:   | %exact %s --check-prefix=SUM
// SUM: x = 10 10 10 10
kernel void reduce(global int *restrict x, local int *restrict s) {
  int t = get_local_id(0);
  s[t] = x[t];
  barrier(CLK_LOCAL_MEM_FENCE);
  int mine = s[t];
  for (int d = 1; d < 4; d *= 2) {
    mine += s[t ^ d];
    barrier(CLK_LOCAL_MEM_FENCE);
    s[t] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  x[t] = mine;
}

// It stays where it is true: without a barrier, and on what nothing writes.
// RUN: gpucc -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
// RUN: gpucc -S -emit-llvm %s -o - --offload-arch=gfx90a | FileCheck %s --check-prefix=IR
// IR: @apart({{[^,]*}} noalias {{[^,]*}}, {{[^,]*}} noalias
kernel void apart(global int *restrict out, global const int *restrict in) { *out = *in; }
// IR: @fenced(ptr addrspace(1) nocapture {{[^,]*}}, {{[^,]*}} noalias
// IR: store i32 1
// IR: store i32 2
kernel void fenced(global int *restrict out, global const int *restrict in) {
  *out = 1;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  out[1] = *in;
  *out = 2;
}

// A runtime's own optimiser is not told either. These are the three above, for
// each kernel and for its wrapper.
// RUN: gpucc -S %s -o - | grep NoAlias | sort -u | count 6
