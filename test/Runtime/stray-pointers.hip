// OpenCL takes only aligned pointers into allocations as arguments. HIP takes any.
//
// RUN: rm -rf %t && mkdir %t && cd %t && %compile %s -o app
// RUN: %if !opencl %{ ./app strays %}
// RUN: %if opencl %{ %coarse LESSER_BUILDS=1 ./app strays 2> log && grep 'built with' log | count 2 && spirv-val built-2.spv %}
// RUN: %if opencl %{ %coarse LESSER_BUILDS=1 ./app 2> log && grep 'built with' log | count 1 %}

// System SVM takes them too, but has to be told of the allocation that they lead to.
// RUN: %if opencl %{ %layer LESSER_TRACE=1 ./app strays 2> log && grep 'allocations are announced' log %}
// RUN: %if opencl %{ %layer LESSER_TRACE=1 ./app 2> log && count 0 < log %}

#include "check.h"

__device__ int Launches;

struct Pair {
  int First, Second;
};
struct Nothing {};

__global__ void fill(char Tag, int *Shifted, Nothing, Pair By, const double *) {
  extern __shared__ int Shared[];
  Shared[threadIdx.x] = Tag + By.Second + Launches;
  __syncthreads();
  Shifted[By.First + int(threadIdx.x)] = Shared[3 - threadIdx.x];
  if (!Tag)
    abort();
}

static void fillFrom(int Distance, const void *Unused = nullptr) {
  int *Array = allocate<int>(4);
  auto *Shifted = reinterpret_cast<int *>(uintptr_t(Array) - sizeof(int) * Distance);
  fill<<<1, 4, 16>>>(7, Shifted, {}, {Distance, 100}, static_cast<const double *>(Unused));
  OK(hipGetLastError());
  EXPECT(fetch(Array) == 107 && fetch(Array + 3) == 107);
}

// A pointer need not be in its allocation, nor in any if it is not followed.
static void strays() {
  for (int Distance : {1, -5, 1 << 28, -(1 << 28)})
    fillFrom(Distance);
  double OnHost;
  fillFrom(0, &OnHost);
  fillFrom(0, allocate<char>(16) + 1);
}

static void ends() {
  fillFrom(0);
  fillFrom(-4);
}

int main(int Count, char **) {
  Count > 1 ? strays() : ends();
  OK(hipDeviceSynchronize());
}
