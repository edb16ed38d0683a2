// On a GPU, a warp's operations are the hardware's own, with no barrier and no shared memory.

// REQUIRES: radv
// RUN: gpucc --offload-arch=vulkan %s -o %t.spv
// RUN: %radv navi21 %t.spv --local=256 | FileCheck %s --implicit-check-not=s_barrier --implicit-check-not=ds_write
// RUN: gpucc --offload-arch=gfx90a --cuda-device-only -S %s -o - | FileCheck %s --check-prefix=AMD --implicit-check-not=s_barrier

#include <hip/hip_runtime.h>

// CHECK-LABEL: kernel shuffled:
// CHECK: {{ds_bpermute|ds_swizzle|_dpp|v_permlane}}
extern "C" __global__ void shuffled(const float *in, float *out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = in[i];
  for (int distance = warpSize / 2; distance; distance /= 2)
    sum += __shfl_down(sum, distance);
  if (__lane_id() == 0)
    out[i / warpSize] = sum;
}

// CHECK-LABEL: kernel reduced:
// CHECK-NOT: ds_bpermute
// CHECK: row_
// AMD-LABEL: {{^}}reduced:
// AMD-NOT: ds_bpermute
// AMD: _dpp
extern "C" __global__ void reduced(const int *in, int *out) {
  out[threadIdx.x] = __reduce_add_sync(~0ULL, in[threadIdx.x]);
}
