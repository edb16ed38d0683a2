// Intel's runtime builds the kernels for sub-groups only where they are quicker. PoCL never does.

// RUN: gpucc %s -o %t && gpucc %s --warp-size=8 -o %t8
// DEFINE: %{builds} = env OPENCL_LAYERS=%build/lib/libgpucc-lesser-device.so LESSER_BUILDS=1
// RUN: %{builds} %t shuffle 2>&1 | grep 'built with' | count 1
// RUN: %{builds} %t 2>&1 | grep 'built with' | count %if pocl %{ 1 %} %else %{ 2 %}
// RUN: %{builds} GPUCC_WARP_SIZE=8 %t8 shuffle 2>&1 | grep 'built with' | count %if pocl %{ 1 %} %else %{ 2 %}
// RUN: gpucc %s -o %t && %t | grep passed

#include "../HIP/Inputs/check.h"

__global__ void shuffle() { HOLDS(__shfl_xor(threadIdx.x, 1) == (threadIdx.x ^ 1)); }
__global__ void reduce() { HOLDS(__reduce_add_sync(~0ULL, 1) == warpSize); }

int main(int count, char **) {
  (count > 1 ? shuffle : reduce)<<<1, 64>>>();
  return verdict();
}
