// AMD's built-ins, which ROCm's libraries call. The values are those of AMD's manuals of instructions.

// RUN: %passes-at -O0 -O2
// RUN: %for-amd
// RUN: %fails gpucc -DOTHERS -c %s -o %t.o | FileCheck %s

#include "Inputs/check.h"

#if !defined(__HIP_PLATFORM_AMD__) || !defined(HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H)
#error Libraries would take this for CUDA.
#endif
static_assert(__AMDGCN_WAVEFRONT_SIZE == warpSize && __AMDGCN_WAVEFRONT_SIZE__ == warpSize);

__global__ void lanes() {
  __shared__ int shared[64];
  int self = __lane_id(), mine = 100 + self, rank = self % 16;
  HOLDS(__builtin_amdgcn_mbcnt_hi(0, __builtin_amdgcn_mbcnt_lo(0x55555555, 7)) == 7U + (self + 1) / 2);
  HOLDS(__builtin_amdgcn_readlane(mine, 5) == 105);
  HOLDS(__builtin_amdgcn_ds_bpermute(4 * (self ^ 3), mine) == 100 + (self ^ 3));
  HOLDS(__builtin_amdgcn_ds_permute(4 * ((self + 5) % 32), mine) == 100 + (self + 27) % 32);
  // The higher of two senders wins, and a lane with none gets zero.
  HOLDS(__builtin_amdgcn_ds_permute(4 * (self / 2), mine) == (self < 16 ? 101 + 2 * self : 0));
  HOLDS(__builtin_amdgcn_ds_swizzle(mine, 0x041f) == 100 + (self ^ 1));
  HOLDS(__builtin_amdgcn_ds_swizzle(mine, 0x01e0) == 115);
  HOLDS(__builtin_amdgcn_ds_swizzle(mine, 0x801b) == 100 + (self ^ 3));

  HOLDS(__builtin_amdgcn_mov_dpp(mine, 0xb1, 0xf, 0xf, false) == 100 + (self ^ 1));
  HOLDS(__builtin_amdgcn_mov_dpp(mine, 0x112, 0xf, 0xf, true) == (rank >= 2 ? mine - 2 : 0));
  HOLDS(__builtin_amdgcn_mov_dpp(mine, 0x124, 0xf, 0xf, false) == mine + (rank >= 4 ? -4 : 12));
  HOLDS(__builtin_amdgcn_mov_dpp(mine, 0x140, 0xf, 0xf, false) == mine + 15 - 2 * rank);
  HOLDS(__builtin_amdgcn_update_dpp(-1, mine, 0x101, 0xf, 0xf, false) == (rank < 15 ? mine + 1 : -1));
  HOLDS(__builtin_amdgcn_update_dpp(-1, mine, 0x141, 0x2, 0x1, false) ==
        (self / 4 == 4 ? 100 + (self ^ 7) : -1));
  if (self > 6) {
    HOLDS(__builtin_amdgcn_readfirstlane(mine) == 107);
    HOLDS(__builtin_amdgcn_update_dpp(-1, mine, 0x111, 0xf, 0xf, false) ==
          (self == 7 || !rank ? -1 : mine - 1));
  }

  shared[threadIdx.x] = mine;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
  __builtin_amdgcn_s_waitcnt(0);
  __builtin_amdgcn_s_sleep(1);
  HOLDS(shared[threadIdx.x ^ 9] == 100 + (self ^ 9));
}

#ifdef OTHERS
// CHECK: amd-builtins.hip:[[@LINE+1]]:{{.*}} error: use of undeclared identifier '__builtin_amdgcn_s_getpc'
__global__ void unknown(long *p) { *p = __builtin_amdgcn_s_getpc(); }
// CHECK: amd-builtins.hip:[[@LINE+1]]:{{.*}} error: DPP has no such control
__global__ void noSuchControl(int *p) { *p = __builtin_amdgcn_mov_dpp(*p, 0x1ff, 0xf, 0xf, false); }
#endif

int main() {
  lanes<<<1, 64>>>();
  return verdict();
}
