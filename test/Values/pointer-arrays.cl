// An array of pointers in a struct, for which the translator has to guess types.

// RUN: %run-levels %s --kernel k --abi=fast -cl-std=CL2.0 n=1,2 | %exact %s
// RUN: %run-levels %s --kernel k n=1,2 | %exact %s
// CHECK: n = 3 2

typedef struct { global int *p[2]; } Pair;
__attribute__((noinline)) Pair swap(Pair x) { return (Pair){{x.p[1], x.p[0]}}; }
kernel void k(global int *n) {
  Pair both = swap((Pair){{n, n + 1}});
  *both.p[1] += *both.p[0];
}

// RUN: %run-levels %s --abi=fast --kernel view -cl-std=CL2.0 n=1,2 | %exact %s
typedef struct { global int *to; struct { global int *from; int count; } in[2]; } View;
__attribute__((noinline)) View next(View v) { v.in[1].from += v.in[0].count; return v; }
kernel void view(global int *n) {
  View v = next((View){n, {{0, *n}, {n, 0}}});
  *v.to += *v.in[1].from;
}
