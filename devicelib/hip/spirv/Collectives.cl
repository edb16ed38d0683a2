// Warp and block operations through shared memory, so that a warp is whole
// on any device and in a block of any shape.
//
// Every thread of the block calls these together, whether or not it takes
// part. Each leaves the scratch memory, a word for each thread, free for the
// next.

#include "Warps.h"

void __gpucc_barrier_together(void) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

uint __gpucc_exchange_together(local uint *scratch, bool active, uint word, uint lane) {
  uint rank = __gpucc_rank(), source = rank / WARP * WARP + lane % WARP;
  bool exists = active & (source < __gpucc_threads());
  scratch[rank] = active ? word : 0;
  __gpucc_barrier_together();
  word = scratch[exists ? source : rank];
  __gpucc_barrier_together();
  return exists ? word : 0;
}

uint __gpucc_ballot_together(local uint *scratch, bool active, bool vote) {
  uint rank = __gpucc_rank(), first = rank / WARP * WARP, result = 0;
  ((local uchar *)scratch)[rank] = active & vote;
  __gpucc_barrier_together();
  // The product gathers the low bits of four bytes in its top byte.
#pragma unroll
  for (uint i = 0; i < 8; ++i)
    if (4 * i < WARP)
      result |= ((scratch[first / 4 + i] & 0x01010101) * 0x01020408 >> 24) << 4 * i;
  __gpucc_barrier_together();
  uint lanes = __gpucc_threads() - first;
  return lanes < WARP ? result & ((1U << lanes) - 1) : result;
}

uint __gpucc_reduce_together(local uint *scratch, bool active, uint word, uint how) {
  uint rank = __gpucc_rank(), first = rank / WARP * WARP;
  scratch[rank] = word = active ? word : identity_of(how);
  __gpucc_barrier_together();
  if (rank == first) {
    uint lanes = __gpucc_threads() - first;
#pragma unroll
    for (uint i = 1; i < 32; ++i)
      if (i < WARP)
        word = join(how, word, i < lanes ? scratch[first + i] : identity_of(how));
    scratch[first] = word;
  }
  __gpucc_barrier_together();
  word = scratch[first];
  __gpucc_barrier_together();
  return word;
}

uint __gpucc_count_together(local uint *scratch, bool active, bool vote) {
  __atomic_store_n(scratch, 0, __ATOMIC_RELAXED);
  __gpucc_barrier_together();
  if (active & vote)
    __atomic_fetch_add(scratch, 1, __ATOMIC_RELAXED);
  __gpucc_barrier_together();
  uint count = *scratch;
  __gpucc_barrier_together();
  return count;
}

/// Whether any thread votes to go round a loop again. Rounds are numbered from
/// one, and use two words in turn, which start as zero. So a word is not written
/// again before all have read it, and one barrier is enough.
bool __gpucc_any_together(local uint *words, uint round, bool vote) {
  if (vote)
    words[round % 2] = round;
  __gpucc_barrier_together();
  return words[round % 2] == round;
}
