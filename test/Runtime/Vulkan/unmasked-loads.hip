// lavapipe would load through the null pointers here, with no lane active.
//
// REQUIRES: lavapipe
// RUN: %compile -O0 %s -o %t && %lavapipe %t | FileCheck %s
// RUN: %compile %s -o %t && %lavapipe %t | FileCheck %s
// CHECK: 3 5 0

#include <hip/hip_runtime.h>
struct Node {
  Node *next;
  int value;
};
__global__ void optional(const int *p, int *out) { *out = p ? *p : 3; }
__global__ void walk(const Node *n, int *out) {
  for (*out = 0; n; n = n->next)
    *out += n->value;
}
int main() {
  Node *last;
  int *out;
  if (hipMallocManaged(&last, sizeof *last) || hipMallocManaged(&out, 12))
    return 1;
  *last = {nullptr, 5};
  optional<<<1, 1>>>(nullptr, out);
  walk<<<1, 1>>>(last, out + 1);
  walk<<<1, 1>>>(nullptr, out + 2);
  if (hipDeviceSynchronize())
    return 1;
  printf("%d %d %d\n", out[0], out[1], out[2]);
}
