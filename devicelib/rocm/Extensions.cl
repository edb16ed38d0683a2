// The Khronos extensions that gpucc offers on AMD GPUs and ROCm's library lacks.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define BUILTIN __attribute__((overloadable))

// cl_khr_integer_dot_product. These two are one instruction where the processor has it.

int __ockl_sdot4(char4 a, char4 b, int sum, bool saturates) __attribute__((const));
uint __ockl_udot4(uchar4 a, uchar4 b, uint sum, bool saturates) __attribute__((const));

/// An unsigned byte is 128 more than the signed one with its top bit flipped.
static int mixed(uchar4 a, char4 b, int sum, bool saturates) {
  int product = __ockl_sdot4(as_char4(a ^ (uchar)128), b, -__ockl_sdot4((char4)(-128), b, 0, false), false);
  return saturates ? add_sat(product, sum) : product + sum;
}
static int mixed_back(char4 a, uchar4 b, int sum, bool saturates) {
  return mixed(b, a, sum, saturates);
}

#define DOT(signs, R, A, B, how)                                                                   \
  BUILTIN R dot(A a, B b) { return how(a, b, 0, false); }                                          \
  BUILTIN R dot_acc_sat(A a, B b, R sum) { return how(a, b, sum, true); }                          \
  BUILTIN R dot_4x8packed_##signs##_##R(uint a, uint b) { return how(as_##A(a), as_##B(b), 0, false); } \
  BUILTIN R dot_acc_sat_4x8packed_##signs##_##R(uint a, uint b, R sum) {                           \
    return how(as_##A(a), as_##B(b), sum, true);                                                   \
  }
DOT(uu, uint, uchar4, uchar4, __ockl_udot4)
DOT(ss, int, char4, char4, __ockl_sdot4)
DOT(us, int, uchar4, char4, mixed)
DOT(su, int, char4, uchar4, mixed_back)

// cl_khr_subgroup_shuffle and cl_khr_subgroup_shuffle_relative. A sub-group is a wave.

static uint read_lane(uint word, uint lane) { return __builtin_amdgcn_ds_bpermute(4 * lane, word); }

#define SHUFFLES(T, Bits)                                                                          \
  BUILTIN T sub_group_shuffle(T value, uint lane) {                                                \
    ulong bits = as_##Bits(value), high = sizeof value > 4 ? read_lane(bits >> 32, lane) : 0;      \
    return as_##T((Bits)(high << 32 | read_lane(bits, lane)));                                     \
  }                                                                                                \
  BUILTIN T sub_group_shuffle_xor(T value, uint mask) {                                            \
    return sub_group_shuffle(value, get_sub_group_local_id() ^ mask);                              \
  }                                                                                                \
  BUILTIN T sub_group_shuffle_up(T value, uint by) {                                               \
    return sub_group_shuffle(value, get_sub_group_local_id() - by);                                \
  }                                                                                                \
  BUILTIN T sub_group_shuffle_down(T value, uint by) {                                             \
    return sub_group_shuffle(value, get_sub_group_local_id() + by);                                \
  }
SHUFFLES(char, uchar)
SHUFFLES(uchar, uchar)
SHUFFLES(short, ushort)
SHUFFLES(ushort, ushort)
SHUFFLES(half, ushort)
SHUFFLES(int, uint)
SHUFFLES(uint, uint)
SHUFFLES(float, uint)
SHUFFLES(long, ulong)
SHUFFLES(ulong, ulong)
SHUFFLES(double, ulong)
