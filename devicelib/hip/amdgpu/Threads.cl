// Indices, barriers, fences and warp operations on AMD GPUs.

#include "../Library.h"
#include "gpucc/hip_reductions.h"

size_t __ockl_get_local_size(uint axis);
size_t __ockl_get_num_groups(uint axis);
int __ockl_wgred_add_i32(int);
ulong __ockl_steadyctr_u64(void);

#define ON_AXIS(builtin) (axis == 0 ? builtin##_x() : axis == 1 ? builtin##_y() : builtin##_z())
uint __gpucc_thread_index(uint axis) { return ON_AXIS(__builtin_amdgcn_workitem_id); }
uint __gpucc_block_index(uint axis) { return ON_AXIS(__builtin_amdgcn_workgroup_id); }
uint __gpucc_block_size(uint axis) { return ON_AXIS(__builtin_amdgcn_workgroup_size); }
uint __gpucc_grid_size(uint axis) { return __ockl_get_num_groups(axis); }

void __syncthreads(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

int __syncthreads_count(int vote) {
  __syncthreads();
  return __ockl_wgred_add_i32(vote != 0);
}
int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }
int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }

void __threadfence_block(void) { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
void __threadfence(void) { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
void __threadfence_system(void) { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

// In a wave of 32, the high half adds nothing.
uint __lane_id(void) {
  return __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
}

ulong ballot(bool) __asm__("llvm.amdgcn.ballot.i64");
ulong __ballot(int vote) { return ballot(vote); }

uint __gpucc_exchange(uint word, uint lane) {
  return __builtin_amdgcn_ds_bpermute(4 * lane, word);
}

#define REDUCTIONS(X)                                                          \
  X(ReduceAdd, uint, add_u32) X(ReduceMin, int, min_i32) X(ReduceMax, int, max_i32)    \
  X(ReduceUnsignedMin, uint, min_u32) X(ReduceUnsignedMax, uint, max_u32)      \
  X(ReduceAnd, uint, and_u32) X(ReduceOr, uint, or_u32) X(ReduceXor, uint, xor_u32)
#define DECLARE(how, T, name) T __ockl_wfred_##name(T);
#define CALL(how, T, name) case how: return __ockl_wfred_##name(word);
REDUCTIONS(DECLARE)

__attribute__((always_inline)) uint __gpucc_reduce(uint word, uint how) {
  switch (how) { REDUCTIONS(CALL) }
  __builtin_unreachable();
}

void __gpucc_sync_warp(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

#define WRAPPING(suffix, scope)                                                \
  uint atomicInc##suffix(uint *at, uint limit) {                               \
    return __builtin_amdgcn_atomic_inc32(at, limit, __ATOMIC_RELAXED, scope);  \
  }                                                                            \
  uint atomicDec##suffix(uint *at, uint limit) {                               \
    return __builtin_amdgcn_atomic_dec32(at, limit, __ATOMIC_RELAXED, scope);  \
  }
WRAPPING(, "agent")
WRAPPING(_block, "workgroup")
WRAPPING(_system, "")

long clock64(void) { return __builtin_readcyclecounter(); }
long __gpucc_clock(void) { return clock64(); }
long wall_clock64(void) { return __ockl_steadyctr_u64(); }

int __ockl_grid_is_valid(void);
void __ockl_grid_sync(void);
bool __gpucc_grid_is_valid(void) { return __ockl_grid_is_valid(); }
void __gpucc_sync_grid(void) { __ockl_grid_sync(); }
