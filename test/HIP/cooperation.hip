// What threads share: unset values, restrict, struct arguments, arrays of
// pointers to shared memory, and large alignments.

// RUN: %passes-at -O2 -O0
// RUN: %for-amd

// The atomic stays in its branch.
// RUN: gpucc --offload-arch=gfx90a -S -emit-llvm %s -o - | FileCheck %s
// CHECK: define {{.*}}tickets
// CHECK-NOT: atomicrmw
// CHECK: br i1

#include "Inputs/check.h"
#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

struct Ticket { int number; bool isValid; };
__device__ int handOver(int value) { return __shfl_sync(~0ULL, value, 0); }
#define TAKE(first, from)                                                      \
  {                                                                            \
    Ticket ticket;                                                             \
    int plain;                                                                 \
    if (threadIdx.x == 0)                                                      \
      ticket = {plain = atomicAdd(count, 32), true};                           \
    HOLDS(from == first);                                                      \
  }
#pragma clang diagnostic ignored "-Wsometimes-uninitialized"
__global__ void tickets(int *count) {
  TAKE(0, __shfl(plain, 0))
  TAKE(32, handOver(plain))
  TAKE(64, cg::tiled_partition<32>(cg::this_thread_block()).shfl(plain, 0))
  TAKE(97, handOver(ticket.number) + handOver(ticket.isValid))
}

struct Box { int corner[3]; };
__global__ void restricted(int *__restrict__ total, Box box, int axis) {
  box.corner[axis] += threadIdx.x;
  int seen = 0;
  for (int i = 0; i < 4; i++) {
    if (threadIdx.x == 0)
      *total += 1;
    __syncthreads();
    seen += *total;
    __syncwarp();
  }
  HOLDS(seen == 10 && box.corner[1] == 20 + int(threadIdx.x));
}

__global__ void doubleBuffered(int n) {
  __shared__ int a[64], b[64];
  int *buffers[2] = {a, b}, t = threadIdx.x;
  a[t] = t;
  for (int i = 0; i < n; i++) {
    __syncthreads();
    buffers[(i + 1) & 1][t] = buffers[i & 1][(t + 1) % 64];
  }
  HOLDS(buffers[n & 1][t] == (t + n) % 64);
}

struct alignas(1024) Tile { char bytes[1024]; };
__global__ void aligned(int last) {
  __shared__ char before[3];
  __shared__ Tile fixed;
  extern __shared__ Tile dynamic[];
  Tile own;
  before[last % 3] = fixed.bytes[last] = dynamic->bytes[last] = own.bytes[last] = 1;
  __syncthreads();
  for (Tile *tile : {&fixed, &dynamic[0], &own})
    HOLDS(hide(size_t(tile)) % alignof(Tile) == 0 && tile->bytes[last] == before[0]);
#ifndef __AMDGCN__
  Tile *made = new Tile;
  HOLDS(made && hide(size_t(made)) % alignof(Tile) == 0);
  delete made;
#endif
}

int main() {
  int *counts = allocate<int>(2);
  tickets<<<1, 32>>>(counts);
  restricted<<<1, 32>>>(counts + 1, {{10, 20, 30}}, 1);
  doubleBuffered<<<2, 64>>>(3);
  aligned<<<4, 4, sizeof(Tile)>>>(1023);
  waitForKernels();
  EXPECT(counts[0] == 128);
  return verdict();
}
