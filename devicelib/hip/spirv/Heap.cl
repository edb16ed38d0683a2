// malloc and free on SPIR-V, over a variable that only their users carry.
//
// Sizes are rounded up to a power of two, and each size has a list of freed
// blocks. Nothing waits for another thread, which a runtime may never run.

#include "../Library.h"
#include "gpucc/Offload/Messages.h"


#define SIZES 25
#define ADDRESS_BITS 48

typedef struct {
  ulong next, size_class;
} __attribute__((aligned(16))) Header;

static global struct {
  Header memory[GPUCC_HEAP_BYTES / sizeof(Header)];
  /// The address of the first free block. The high bits count changes, so that
  /// a list which has been changed and changed back is seen to differ.
  ulong lists[SIZES];
  ulong used;
} heap;

static global Header *first_of(ulong list) {
  return (global Header *)(list & ((1UL << ADDRESS_BITS) - 1));
}

static bool replace(global ulong *list, ulong *seen, global Header *first) {
  ulong changes = (*seen >> ADDRESS_BITS) + 1;
  return __atomic_compare_exchange_n(list, seen, changes << ADDRESS_BITS | (ulong)first,
                                     false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

__attribute__((noinline, cold)) void *malloc(size_t bytes) {
  if (bytes == 0 || bytes > GPUCC_HEAP_BYTES)
    return 0;
  uint size_class = bytes <= sizeof(Header) ? 4 : 64 - __builtin_clzl(bytes - 1);
  global ulong *list = &heap.lists[size_class];
  for (ulong seen = __atomic_load_n(list, __ATOMIC_ACQUIRE); first_of(seen);)
    if (replace(list, &seen, (global Header *)first_of(seen)->next))
      return first_of(seen) + 1;

  ulong units = 1 + (1UL << size_class) / sizeof(Header);
  ulong at = __atomic_load_n(&heap.used, __ATOMIC_RELAXED);
  do
    if (at + units > GPUCC_HEAP_BYTES / sizeof(Header))
      return 0;
  while (!__atomic_compare_exchange_n(&heap.used, &at, at + units, false,
                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  heap.memory[at].size_class = size_class;
  return &heap.memory[at + 1];
}

__attribute__((noinline, cold)) void free(void *object) {
  if (!object)
    return;
  global Header *block = (global Header *)object - 1;
  global ulong *list = &heap.lists[block->size_class];
  ulong seen = __atomic_load_n(list, __ATOMIC_RELAXED);
  do
    block->next = (ulong)first_of(seen);
  while (!replace(list, &seen, block));
}
