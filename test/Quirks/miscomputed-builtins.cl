// Intel's runtime gets these overloads wrong.

// RUN: %run-levels %s --kernel saturate 'a={2147483647,-2147483647},{2,2},{2,5}' \
// RUN:   'u={4294967295,3},{4294967295,2},{4294967295,2}' l=9223372036854775807,1,1 | %exact %s
// CHECK: a = 2147483647 -2147483648 2 2 2 5
// CHECK: u = 4294967295 8 4294967295 2 4294967295 2
// CHECK: l = 9223372036854775807 1 1
kernel void saturate(global int2 *a, global uint2 *u, global long *l) {
  a[0] = mad_sat(a[0], a[1], a[2]);
  u[0] = mad_sat(u[0], u[1], u[2]);
  l[0] = mad_sat(l[0], l[1], l[2]);
}

// RUN: %run-levels %s --kernel reals x=1,nan,2,nan,1,1 d=1,2,3,4,0,0,0,0 mask=7,2,4,1 \
// RUN:   halves=9,9,9,9,9,9,9,9 | %exact %s --check-prefix=REALS
// REALS: x = 1 1 0 nan 1 1
// REALS: d = 4 3 1 2 -4 3 -1 2
// REALS: halves = 9 9 9 9 15360 15360 0 9
kernel void reals(global float *x, global double *d, global const ulong *mask, global ushort *halves) {
  float3 steps = step(vload3(0, x), vload3(1, x));
  vstore3(steps, 0, x);
  double4 all = vload4(0, d);
  vstore4(shuffle(all, vload4(0, mask)), 0, d);
  vstore4(shuffle2(all, -all, vload4(0, mask)), 1, d);
  vstorea_half3(steps, 1, (global half *)halves);
}
