// AMD's common built-ins, for SPIR-V. Any other is an error at its line.

#pragma once

#include "hip_intrinsics.h"
#include "hip_warp.h"

#ifndef __AMDGCN__
#define __GPUCC_REFUSE(condition, why)                                         \
  __attribute__((diagnose_if(condition, why, "error")))

// clang-format off
// A scope is "wavefront", "workgroup", "agent", "singlethread" or the system's.
#define __GPUCC_FENCE(condition, fence) \
  template <class... __Spaces> \
  __GPUCC_DEVICE void __builtin_amdgcn_fence(int, const char *__scope, __Spaces...) \
      __attribute__((enable_if(condition, "the scope is a literal"))) { fence(); }
__GPUCC_FENCE(*__scope == 'w' || *__scope == 's', __threadfence_block)
__GPUCC_FENCE(*__scope == 'a', __threadfence)
__GPUCC_FENCE(*__scope == 0 || *__scope == 'o', __threadfence_system)

__GPUCC_DEVICE void __builtin_amdgcn_wave_barrier() { __gpucc_sync_warp(); }
__GPUCC_DEVICE void __builtin_amdgcn_s_barrier() { __syncthreads(); }
__GPUCC_DEVICE void __builtin_amdgcn_s_waitcnt(int) { __threadfence_block(); }
// Hints to a scheduler that SPIR-V does not have.
__GPUCC_DEVICE void __builtin_amdgcn_s_sleep(int) {}
__GPUCC_DEVICE void __builtin_amdgcn_s_setprio(short) {}
__GPUCC_DEVICE void __builtin_amdgcn_sched_barrier(int) {}

__GPUCC_DEVICE unsigned __builtin_amdgcn_wavefrontsize() { return warpSize; }
__GPUCC_DEVICE unsigned __builtin_amdgcn_ballot_w32(bool __vote) { return __ballot(__vote); }
__GPUCC_DEVICE unsigned long __builtin_amdgcn_ballot_w64(bool __vote) { return __ballot(__vote); }
__GPUCC_DEVICE unsigned __builtin_amdgcn_mbcnt_hi(unsigned, unsigned __sum) { return __sum; }
// clang-format on

__GPUCC_DEVICE unsigned __builtin_amdgcn_mbcnt_lo(unsigned __mask,
                                                  unsigned __sum) {
  return __sum + __popc(__mask & ((1U << __lane_id()) - 1));
}
__GPUCC_DEVICE int __builtin_amdgcn_readlane(int __value, int __lane) {
  return __gpucc_exchange(__value, __lane & (warpSize - 1));
}
__GPUCC_DEVICE int __builtin_amdgcn_readfirstlane(int __value) {
  return __gpucc_exchange(__value, __builtin_ctz(__ballot(1)));
}
__GPUCC_DEVICE int __builtin_amdgcn_ds_bpermute(int __address, int __value) {
  return __builtin_amdgcn_readlane(__value, __address >> 2);
}

/// Each lane sends. Of several that send to one, the highest wins.
__GPUCC_DEVICE int __builtin_amdgcn_ds_permute(int __address, int __value) {
  unsigned __senders = __ballot(1);
#pragma unroll
  for (int __bit = 1; __bit < warpSize; __bit *= 2) {
    unsigned __set = __ballot(__address >> 2 & __bit);
    __senders &= __lane_id() & __bit ? __set : ~__set;
  }
  int __sent = __gpucc_exchange(__value, 31 - __builtin_clz(__senders | 1));
  return __senders ? __sent : 0;
}

__GPUCC_DEVICE int __builtin_amdgcn_ds_swizzle(int __value, int __pattern)
    __GPUCC_REFUSE((__pattern & 0xc000) == 0xc000,
                   "SPIR-V has only the patterns for masks and for quads") {
  int __self = __lane_id();
  return __builtin_amdgcn_readlane(
      __value, __pattern & 0x8000
                   ? (__self & ~3) | (__pattern >> __self % 4 * 2 & 3)
                   : ((__self & __pattern) | __pattern >> 5) ^ __pattern >> 10);
}

namespace __gpucc {
/// The lane that DPP reads, in rows of 16. Negative if there is none, and
/// below -1 for a control that does not exist.
__GPUCC_DEVICE constexpr int dpp_source(int control, int lane, int row,
                                        int rank, int by) {
  // clang-format off
  return control < 0x100 ? (lane & ~3) | (control >> lane % 4 * 2 & 3)
       : control >> 4 == 0x10 && by ? (rank + by < 16 ? lane + by : -1)
       : control >> 4 == 0x11 && by ? (rank >= by ? lane - by : -1)
       : control >> 4 == 0x12 && by ? row | ((rank - by) & 15)
       : control == 0x130 ? (lane + 1 < warpSize ? lane + 1 : -1)
       : control == 0x134 ? (lane + 1) % warpSize
       : control == 0x138 ? lane - 1
       : control == 0x13c ? (lane + warpSize - 1) % warpSize
       : control == 0x140 ? lane ^ 15
       : control == 0x141 ? lane ^ 7
       : control == 0x142 ? row - 1
       : control == 0x143 ? -1
       : control >> 4 == 0x15 ? row | by
       : control >> 4 == 0x16 ? lane ^ by
       : -2;
  // clang-format on
}
__GPUCC_DEVICE constexpr int dpp_source(int control, int lane) {
  return dpp_source(control, lane, lane & ~15, lane & 15, control & 15);
}

__GPUCC_DEVICE int dpp(int old, int value, int control, int rows, int banks,
                       bool gives_zero) {
  int self = __lane_id(), source = dpp_source(control, self);
  int read = __builtin_amdgcn_readlane(value, source);
  bool is_there = __ballot(1) >> (source & 63) & 1;
  bool is_written = rows >> self / 16 & banks >> self / 4 % 4 & 1;
  return !is_written ? old : is_there ? read : gives_zero ? 0 : old;
}
} // namespace __gpucc

#define __GPUCC_CHECK_DPP                                                      \
  __GPUCC_REFUSE(__gpucc::dpp_source(__control, 0) < -1,                       \
                 "DPP has no such control")
__GPUCC_DEVICE int __builtin_amdgcn_update_dpp(int __old, int __value,
                                               int __control, int __rows,
                                               int __banks,
                                               bool __bound) __GPUCC_CHECK_DPP {
  return __gpucc::dpp(__old, __value, __control, __rows, __banks, __bound);
}
__GPUCC_DEVICE int __builtin_amdgcn_mov_dpp(int __value, int __control,
                                            int __rows, int __banks,
                                            bool __bound) __GPUCC_CHECK_DPP {
  return __gpucc::dpp(0, __value, __control, __rows, __banks, __bound);
}
#endif
