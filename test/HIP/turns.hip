// Threads that wait for others of their block, and warps with different roles.

// RUN: %passes-at -O2 -O0
// RUN: %for-amd

#include "Inputs/check.h"

__global__ void lockForEachWarp() {
  __shared__ int lock;
  __shared__ volatile int count, values[32];
  int lane = threadIdx.x % warpSize;
  if (threadIdx.x < 32)
    lock = count = values[lane] = 0;
  __syncthreads();
  if (lane == 0) {
    while (atomicCAS(&lock, 0, 1)) {}
    __threadfence_block();
    count = count + 1;
  }
  // The whole warp is inside, and works in lock step.
  __syncwarp();
  values[lane] = values[(lane + 1) % 32] + 1;
  __threadfence_block();
  if (lane == 0)
    atomicExch(&lock, 0);
  __syncthreads();
  HOLDS(count == 3 && values[lane] == 3);
}

__device__ __noinline__ void acquire(int *lock) {
  while (atomicExch(lock, 1)) {}
  __threadfence();
}

__global__ void lockForEachThread(int *lock, volatile int *count) {
  acquire(lock);
  *count = *count + 1;
  __threadfence();
  atomicExch(lock, 0);
  for (bool done = false; !done;)
    if (atomicCAS(lock, 0, 1) == 0) {
      __threadfence();
      *count = *count + 1;
      __threadfence();
      atomicExch(lock, 0);
      done = true;
    }
}

// Every lane wants the lock, and what it guards is plain shared memory.
__global__ void lockInShared() {
  __shared__ int lock, sum;
  if (threadIdx.x == 0)
    lock = sum = 0;
  __syncthreads();
  for (bool done = false; !done;)
    if (!atomicExch(&lock, 1)) {
      sum += threadIdx.x;
      __threadfence_block();
      atomicExch(&lock, 0);
      done = true;
    }
  __syncthreads();
  while (atomicCAS(&lock, 0, 1)) {}
  sum += 1;
  __threadfence_block();
  atomicExch(&lock, 0);
  __syncthreads();
  HOLDS(sum == 2080);
}

// The last thread goes first.
__global__ void chain() {
  __shared__ volatile int turn, sum;
  int t = threadIdx.x;
  if (t == 0)
    turn = blockDim.x - 1, sum = 0;
  __syncthreads();
  while (turn != t) {}
  sum = 2 * sum % 1001 + t;
  turn = t - 1;
  __syncthreads();
  int expected = 0;
  for (int i = blockDim.x; i--;)
    expected = 2 * expected % 1001 + i;
  HOLDS(sum == expected);
}

// The first warp waits for what the second hands it, again and again.
__global__ void mailbox(volatile int *box, volatile int *full) {
  int lane = threadIdx.x % 32, sum = 0;
  for (int i = 0; i < 3; ++i) {
    if (threadIdx.x < 32) {
      while (!*full) {}
      sum += box[31 - lane];
      if (lane == 0)
        *full = 0;
    } else {
      while (*full) {}
      box[lane] = i + lane;
      __threadfence();
      if (lane == 0)
        *full = 1;
    }
  }
  HOLDS(threadIdx.x >= 32 || sum == 3 + 3 * (31 - lane));
}

// One lane waits for its whole warp, and then for a lane that comes later.
__global__ void oneWaits() {
  __shared__ volatile int fromAbove, fromBeside, data[32];
  int t = threadIdx.x;
  if (t < 32)
    fromAbove = fromBeside = data[t] = 0;
  __syncthreads();
  if (t < 32) {
    if (t == 0)
      while (!fromAbove) {}
    HOLDS(data[t] == 32 + t);
  } else {
    data[t - 32] = t;
    __syncwarp();
    fromAbove = 1;
  }
  __syncthreads();
  if (t == 0)
    while (!fromBeside) {}
  if (hide(t) == 1)
    fromBeside = 1;
}

__global__ void roles(int rounds) {
  __shared__ int box[32];
  int lane = threadIdx.x % 32, sum = 0;
  if (threadIdx.x < 32) {
    for (int i = 0; i < rounds; i++) {
      __syncthreads();
      sum += __shfl(box[lane], 1);
      __syncthreads();
    }
    HOLDS(sum == 604);
  } else {
    for (int i = 0; i < 4; i++) {
      box[lane] = i * 100 + lane;
      __syncthreads();
      __syncthreads();
    }
  }
  HOLDS(__syncthreads_count(lane < 3) == 6);

  // The same, one after the other in the code.
  if (threadIdx.x < 32)
    for (int i = 0; i < rounds; i++) {
      box[lane] = i;
      __syncthreads();
      __syncthreads();
    }
  if (threadIdx.x / 32 == 1)
    for (int i = 0; i < rounds; i++) {
      __syncthreads();
      HOLDS(box[lane] == i);
      __syncthreads();
    }
}

int main() {
  int *memory = allocate<int>(64);
  lockForEachWarp<<<2, 96>>>();
  lockForEachThread<<<3, 40>>>(memory, memory + 1);
  lockInShared<<<1, 64>>>();
  chain<<<2, 70>>>();
  mailbox<<<1, 64>>>(memory + 32, memory + 2);
  oneWaits<<<2, 64>>>();
  roles<<<2, 64>>>(4);
  waitForKernels();
  EXPECT(memory[1] == 240);
  return verdict();
}
