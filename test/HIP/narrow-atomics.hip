// Atomics of 8 and 16 bits, in each kind of memory.

// RUN: %passes-at -O2 -O0
// RUN: %for-amd

#include "Inputs/check.h"
#include "../Inputs/narrow-atomics.h"

template <typename T> __device__ void steps(T *P) {
  int Id = threadIdx.x;
  STEPS(T, P, Id)
  __syncthreads();
  const T Wanted[] = {16, -16, -1, 15, 16, -8, 7, 16, 9, -1};
  for (int I = 0; I < 10; ++I)
    HOLDS(P[I] == Wanted[I]);
}

__device__ signed char Bytes[11];
__device__ short Shorts[11];

__global__ void everywhere() {
  __shared__ signed char Shared[11];
  __shared__ unsigned char Lone;
  __shared__ bool Flag;
  Lone = Flag = Shared[threadIdx.x % 11] = 0;
  __syncthreads();
  __hip_atomic_fetch_max(&Lone, 120 + threadIdx.x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  if (!__atomic_test_and_set(&Flag, __ATOMIC_ACQUIRE))
    __atomic_fetch_add(Bytes, 1, __ATOMIC_RELAXED);
  steps(Bytes + 1);
  steps(Shorts + 1);
  steps(Shared + 1);
  HOLDS(Lone == 135 && Flag && Bytes[0] == 1);
}

int main() {
  everywhere<<<1, 16>>>();
  return verdict();
}
