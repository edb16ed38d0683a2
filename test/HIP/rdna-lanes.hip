// RDNA has no DPP across its rows. Broadcasts are replaced, and shifts are errors.

// RUN: %for-amd -DCONTROL=0x142
// RUN: %fails gpucc -c --offload-arch=gfx1100 -DCONTROL=0x138 %s -o %t.o | %errors %s

#include <hip/hip_runtime.h>

__global__ void k(int *x) {
  // CHECK: rdna-lanes.hip:[[@LINE+1]]:{{[0-9]+}}: error: gfx1100 has no DPP that shifts or rotates a whole wave
  x[threadIdx.x] = __builtin_amdgcn_mov_dpp(x[threadIdx.x], CONTROL, 15, 15, false);
}
