// Copies and fills of every kind, and constants of types that SPIR-V lacks.

// RUN: %run-levels %s --kernel move a=1,2,3,4,5,6,7,8 n=5 | %exact %s --check-prefix=MOVE
// RUN: %run-levels %s --kernel fill a=1,2,3,4 n=2 | %exact %s --check-prefix=FILL
// RUN: %run-levels %s --kernel table a=zeros:4 n=1 | %exact %s --check-prefix=TABLE
// RUN: %run-levels %s -cl-std=CL2.0 --kernel flag a=zeros:2 n=1 | %exact %s --check-prefix=FLAG

#pragma OPENCL EXTENSION __cl_clang_bitfields : enable

// MOVE: a = 1 1 2 3 4 5 7 8
kernel void move(global uchar *a, int n) { __builtin_memmove(a + 1, a, n); }

// FILL: a = 2 2 3 0
kernel void fill(global uchar *a, int n) {
  __builtin_memset(a, n, n);
  uchar large[70000] = {0};
  large[n] = 1;
  a[3] = large[a[2]];
}

typedef int int5 __attribute__((ext_vector_type(5)));
typedef struct { int none[0]; int5 lanes; _BitInt(24) odd; } Row;
constant Row rows[] = {{{}, {1, 2, 3, 4, 5}, -1}, {{}, {6, 7, 8, 9, 10}, -70000}};
// TABLE: a = 10 -70000 11 5
kernel void table(global int *a, int n) {
  a[0] = rows[n].lanes[4];
  a[1] = rows[n].odd;
  a[2] = (rows[n].lanes + rows[n - 1].lanes)[n + 1];
  a[3] = rows[0].lanes[4];
}

#if __OPENCL_C_VERSION__ >= 200
// The optimiser shrinks a variable with two values to one bit.
static global int state = 3;
// FLAG: a = 3 8
kernel void flag(global int *a, int n) {
  a[0] = state;
  if (n) state = 8;
  barrier(CLK_GLOBAL_MEM_FENCE);
  a[1] = state;
}
#endif
