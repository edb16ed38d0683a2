// Indices, fences and the simple collective operations on SPIR-V.
//
// A collective operation is left as a call to one of the declarations below.
// lib/Transforms/HIP/LowerCollectives.cpp replaces those, and the primitives of
// hip_warp.h, by the code in Collectives.cl, SubGroups.cl or Turns.cl.

#include "Warps.h"

void __gpucc_barrier(void);
uint __gpucc_count(bool vote);
uint __gpucc_ballot(bool vote);

uint __gpucc_thread_index(uint axis) { return get_local_id(axis); }
uint __gpucc_block_index(uint axis) { return get_group_id(axis); }
uint __gpucc_block_size(uint axis) { return get_local_size(axis); }
uint __gpucc_grid_size(uint axis) { return get_num_groups(axis); }

uint __gpucc_rank(void) {
  return (__gpucc_thread_index(2) * __gpucc_block_size(1) + __gpucc_thread_index(1)) *
             __gpucc_block_size(0) + __gpucc_thread_index(0);
}
uint __gpucc_threads(void) {
  return __gpucc_block_size(0) * __gpucc_block_size(1) * __gpucc_block_size(2);
}
uint __lane_id(void) { return __gpucc_rank() % WARP; }

void __syncthreads(void) { __gpucc_barrier(); }
int __syncthreads_count(int vote) { return __gpucc_count(vote); }
int __syncthreads_and(int vote) { return __gpucc_count(!vote) == 0; }
int __syncthreads_or(int vote) { return __gpucc_count(vote) != 0; }
ulong __ballot(int vote) { return __gpucc_ballot(vote); }

#define FENCE(scope)                                                           \
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE,           \
                         memory_order_seq_cst, scope)
void __threadfence_block(void) { FENCE(memory_scope_work_group); }
void __threadfence(void) { FENCE(memory_scope_device); }
void __threadfence_system(void) { FENCE(memory_scope_all_svm_devices); }

static inline __attribute__((always_inline)) uint step_wrapping(uint *word, uint limit, bool upwards, memory_scope scope) {
  atomic_uint *at = (atomic_uint *)word;
  uint old = atomic_load_explicit(at, memory_order_relaxed, scope), next;
  do
    next = upwards ? (old >= limit ? 0 : old + 1)
                   : (old == 0 || old > limit ? limit : old - 1);
  while (!atomic_compare_exchange_strong_explicit(at, &old, next, memory_order_relaxed,
                                                  memory_order_relaxed, scope));
  return old;
}

#define WRAPPING(suffix, scope)                                                \
  uint atomicInc##suffix(uint *at, uint limit) { return step_wrapping(at, limit, true, scope); } \
  uint atomicDec##suffix(uint *at, uint limit) { return step_wrapping(at, limit, false, scope); }
WRAPPING(, memory_scope_device)
WRAPPING(_block, memory_scope_work_group)
WRAPPING(_system, memory_scope_all_svm_devices)

bool __gpucc_grid_is_valid(void) { return false; }

ulong __attribute__((overloadable)) clock_read_sub_group(void);
ulong __attribute__((overloadable)) clock_read_device(void);
long clock64(void) { return clock_read_sub_group(); }
long __gpucc_clock(void) { return clock64(); }
long wall_clock64(void) { return clock_read_device(); }
