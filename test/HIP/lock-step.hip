// Code that passes values between the lanes of a warp, with no barrier.

// RUN: %passes-at -O2 -O0
// RUN: %for-amd

#include "Inputs/check.h"

__global__ void throughMemory(int *out) {
  __shared__ int a[64], b[64];
  int t = threadIdx.x;
  volatile int *buffers[2] = {a, b};
  volatile int *s = buffers[out[9]];
  s[t] = t + 1;
  __syncthreads();
  if (t < 32)
    for (int d = 32; d; d /= 2)
      s[t] += s[t + d];
  HOLDS(t != 0 || s[0] == 2080);
}

__global__ void inGlobalMemory(volatile int *all, int *plain, int shift) {
  int t = threadIdx.x;
  all[t] = t + 1;
  for (int d = 1; d < 32; d *= 2)
    if (t >= d)
      all[t] += all[t - d];
  HOLDS(all[31] == 528);
  plain[t] = t;
  HOLDS(plain[(t + shift) % 32] == (t + shift) % 32);
}

__global__ void withFences() {
  __shared__ int s[32];
  int t = threadIdx.x;
  s[t] = t + 1;
  __threadfence_block();
  for (int d = 16; d; d /= 2) {
    if (t < d)
      s[t] += s[t + d];
    __threadfence_block();
  }
  HOLDS(s[0] == 528);
}

// The optimiser would keep s[t] in a register.
__device__ __noinline__ void unrolled(int *s, int t) {
  s[t] += s[t + 4];
  s[t] += s[t + 2];
  s[t] += s[t + 1];
}

struct Pair { int first, second, third; };
__global__ void withNothing(const int *order) {
  extern __shared__ int s[];
  __shared__ Pair pairs[32];
  __shared__ int chosen[32], sum;
  int t = threadIdx.x;
  s[t] = t;
  if (t < 4)
    unrolled(s, t);
  HOLDS(s[0] == 28);
  pairs[t] = {t, -t, 1};
  pairs[t] = pairs[t ^ 1];
  HOLDS(pairs[t].second == -(t ^ 1));
  __syncthreads();
  chosen[t] = 3 * t;
  HOLDS(chosen[order[t]] == 3 * (31 - t));
  if (t == 31)
    sum = 0;
  atomicAdd(&sum, t);
  HOLDS(sum == 496);
}

__global__ void storedByData(const int *order) {
  __shared__ int kept[32], moved[32];
  int t = threadIdx.x, value = order[t];
  unsigned votes = __ballot(value < 8);
  if (value < 8)
    kept[__popc(votes & ((1U << t) - 1))] = value;
  HOLDS(t >= 8 || kept[t] == 7 - t);
  __syncthreads();
  moved[order[t]] = t;
  HOLDS(moved[t] == 31 - t);
}

__global__ void fencedInGlobal(int *total) {
  int seen = 0;
  for (int i = 0; i < 3; ++i) {
    if (threadIdx.x == 0)
      *total += 1;
    __threadfence_block();
    seen += *total;
    __threadfence_block();
  }
  HOLDS(seen == 6);
}

__global__ void election() {
  __shared__ volatile int tag;
  tag = threadIdx.x;
  HOLDS(__popcll(__ballot(tag == int(threadIdx.x))) == 1);
}

// No likely argument makes this loop repeat.
__global__ void seldomRepeated(unsigned mode) {
  __shared__ volatile int s[32];
  int t = threadIdx.x, x = t;
  for (unsigned i = 0; i <= mode >> 21; ++i) {
    s[t] = x;
    x = s[31 - t] + 1;
  }
  HOLDS(x == t + 2);
}

// The optimiser would give the lanes that skip the loop their own copy of the store.
__global__ void threaded(int *scratch) {
  __shared__ volatile int s[32];
  unsigned t = threadIdx.x;
  for (unsigned i = t % 4; i; --i) {
    scratch[t] = i;
    __syncthreads();
  }
  s[t] = t + 100;
  int before = t % 4 ? s[t - 1] : t + 99;
  HOLDS(before == t + 99);
}

// Few made-up inputs send both of two partners the same way.
__global__ void seldomTogether(int *scratch, const int *kinds) {
  unsigned t = threadIdx.x;
  switch (unsigned(kinds[t]) % 16) {
  default:
    scratch[t + 32] += scratch[t + 32];
    break;
  case 3:
    if (t < 2) {
      scratch[t] = t + 200;
      HOLDS(scratch[t ^ 1] == (t ^ 1) + 200);
    }
  }
}

// No made-up input gets here, and the other side of the min() has no exchange.
__global__ void behindArgument(int *scratch, int mode) {
  unsigned t = threadIdx.x;
  if (mode == 77) {
    for (int round = 300; round < 302; ++round) {
      scratch[t] = t + round;
      HOLDS(scratch[min(t / 32 * 32 + 2, 63)] == round + 2);
    }
  }
}

int main() {
  int *a = allocate<int>(64), *b = allocate<int>(64), *order = allocate<int>(32);
  for (int i = 0; i < 32; ++i)
    order[i] = 31 - i;
  throughMemory<<<1, 64>>>(a);
  inGlobalMemory<<<1, 32>>>(a, b, 5);
  withFences<<<1, 32>>>();
  withNothing<<<1, 32, 32 * sizeof(int)>>>(order);
  storedByData<<<1, 32>>>(order);
  fencedInGlobal<<<1, 32>>>(b + 63);
  election<<<1, 32>>>();
  seldomRepeated<<<1, 32>>>(1 << 21);
  threaded<<<1, 32>>>(a);
  int *kinds = allocate<int>(32);
  kinds[0] = kinds[1] = 3;
  seldomTogether<<<1, 32>>>(b, kinds);
  behindArgument<<<1, 32>>>(b, 77);
  return verdict();
}
