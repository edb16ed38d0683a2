// Intel's runtime mixes up the work-items' vectors of three lanes in a call that it does not inline.

// RUN: %run-levels %s --global 16 --local 16 given=zeros:16 taken=zeros:16 | %exact %s
// CHECK: given = 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17
// CHECK-NEXT: taken = 0 2 4 6 8 10 12 14 16 18 20 22 24 26 28 30
static __attribute__((noinline)) float3 give(float x) { return x + (float3)(0, 1, 2); }
static __attribute__((noinline)) int take(int3 x) { return x.x + x.z; }

kernel void calls(global float *given, global int *taken) {
  int id = get_local_id(0);
  given[id] = give(given[id] + id).z;
  taken[id] = take(taken[id] + id);
}
