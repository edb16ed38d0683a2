// A device that has a clock gives it to kernels, and one that lacks it says so.
//
// REQUIRES: lavapipe
// RUN: %compile %s -o %t && %lavapipe %t
// RUN: %if both %{ %fails %t | grep 'hipErrorNoBinaryForGpu: .*cl_khr_kernel_clock' %}

#include "check.h"

__global__ void wait(long long *Ticks) {
  long long Start = clock64(), Wall = wall_clock64();
  while (clock64() == Start)
    ;
  *Ticks = wall_clock64() >= Wall ? clock64() - Start : -1;
}

int main() {
  long long *Ticks = allocate<long long>();
  wait<<<1, 1>>>(Ticks);
  OK(hipGetLastError());
  EXPECT(fetch(Ticks) > 0);
}
