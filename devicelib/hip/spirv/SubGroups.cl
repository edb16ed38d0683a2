// Warp operations where each warp is a full sub-group.
//
// Every lane calls these together, whether or not it takes part, because only
// then do both APIs say which lanes meet.

#include "Warps.h"

/// A constant, once the module is made for one API.
bool __gpucc_is_shader(void) __attribute__((const));

uint intel_sub_group_shuffle(uint, uint) __attribute__((overloadable, convergent));

static uint shuffle_word(uint word, uint lane) {
  return __gpucc_is_shader() ? sub_group_shuffle(word, lane) : intel_sub_group_shuffle(word, lane);
}

/// No API says which work-items form a sub-group, so threads are numbered by
/// theirs. OpenCL runs only blocks of one dimension in this way.
uint __gpucc_index_by_sub_group(uint axis) {
  uint rank = get_sub_group_id() * WARP + get_sub_group_local_id();
  if (!__gpucc_is_shader())
    return axis == 0 ? rank : 0;
  uint width = get_local_size(0), height = get_local_size(1), depth = get_local_size(2);
  if (height * depth == 1)
    return axis == 0 ? rank : 0;
  return axis == 0 ? rank % width : axis == 1 ? rank / width % height : rank / (width * height);
}

void __gpucc_sync_warp_in_sub_group(void) {
  sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

uint __gpucc_exchange_in_sub_group(bool active, uint word, uint lane) {
  return shuffle_word(active ? word : 0, lane % WARP);
}

uint __gpucc_ballot_in_sub_group(bool active, bool vote) {
  if (__gpucc_is_shader())
    return sub_group_ballot(active & vote).x;
  return sub_group_reduce_add((uint)(active & vote) << get_sub_group_local_id());
}

bool __gpucc_any_in_sub_group(bool vote) {
  return __gpucc_is_shader() ? sub_group_ballot(vote).x : sub_group_any(vote);
}

uint __gpucc_reduce_in_sub_group(bool active, uint word, uint how) {
  word = active ? word : identity_of(how);
  switch (how) {
  case ReduceAdd:
    return sub_group_reduce_add(word);
  case ReduceMin:
    return sub_group_reduce_min((int)word);
  case ReduceMax:
    return sub_group_reduce_max((int)word);
  case ReduceUnsignedMin:
    return sub_group_reduce_min(word);
  case ReduceUnsignedMax:
    return sub_group_reduce_max(word);
  }
#pragma unroll
  for (uint distance = 1; distance < 32; distance *= 2)
    if (distance < WARP)
      word = join(how, word, shuffle_word(word, get_sub_group_local_id() ^ distance));
  return word;
}
