// Every atomic operation on 8 and 16 bits, for OpenCL C and HIP.
//
// Each of 16 work-items runs STEPS on ten neighbours of one type, which are
// zero at first. They end as 16 -16 -1 15 16 -8 7 16 9 -1.

#define RELAXED __ATOMIC_RELAXED
#define STEPS(T, p, id)                                                        \
  __atomic_fetch_add(p + 0, 1, RELAXED);                                       \
  __atomic_sub_fetch(p + 1, 1, __ATOMIC_SEQ_CST);                              \
  __atomic_fetch_or(p + 2, 1 << id, RELAXED);                                  \
  __atomic_fetch_or(p + 3, 15, RELAXED);                                       \
  __atomic_fetch_and(p + 3, 63, RELAXED);                                      \
  __atomic_fetch_xor(p + 4, id + 1, RELAXED);                                  \
  __atomic_fetch_min(p + 5, id - 8, RELAXED);                                  \
  __atomic_fetch_max(p + 6, id - 8, RELAXED);                                  \
  for (T seen = __atomic_load_n(p + 7, __ATOMIC_ACQUIRE);                      \
       !__atomic_compare_exchange_n(p + 7, &seen, seen + 1, 0, RELAXED,        \
                                    RELAXED);)                                 \
    ;                                                                          \
  if (id == 3) {                                                               \
    T zero = 0;                                                                \
    __atomic_compare_exchange_n(p + 8, &zero, -2, 0, RELAXED, RELAXED);        \
    __atomic_store_n(p + 8, __atomic_exchange_n(p + 8, 1, RELAXED) + 11,       \
                     __ATOMIC_RELEASE);                                        \
    __atomic_fetch_nand(p + 9, 5, RELAXED);                                    \
  }
