// The fast, integer and conversion intrinsics.

#include "Library.h"

// clang-format off
float __cosf(float x) { return native_cos(x); }
float __sinf(float x) { return native_sin(x); }
float __tanf(float x) { return native_tan(x); }
#ifdef __SPIRV__
// Intel's native_exp has only 12 bits, and GPUs have an instruction for exp2.
float __expf(float x) { return exp2(x * M_LOG2E_F); }
float __exp10f(float x) { return exp2(x * (M_LN10_F * M_LOG2E_F)); }
#else
float __expf(float x) { return native_exp(x); }
float __exp10f(float x) { return native_exp10(x); }
#endif
float __logf(float x) { return native_log(x); }
float __log2f(float x) { return native_log2(x); }
float __log10f(float x) { return native_log10(x); }
float __powf(float x, float y) { return pow(x, y); }
float __frsqrt_rn(float x) { return rsqrt(x); }
float __fdividef(float x, float y) { return native_divide(x, y); }
float fdividef(float x, float y) { return x / y; }
float __saturatef(float x) { return __builtin_fminf(__builtin_fmaxf(x, 0), 1); }
void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x), *cosine = __cosf(x); }

uint __popc(uint x) { return __builtin_popcount(x); }
uint __popcll(ulong x) { return __builtin_popcountl(x); }
int __clz(int x) { return x ? __builtin_clz(x) : 32; }
int __clzll(long x) { return x ? __builtin_clzl(x) : 64; }
uint __ffs(int x) { return x ? __builtin_ctz(x) + 1 : 0; }
uint __ffsll(long x) { return x ? __builtin_ctzl(x) + 1 : 0; }
uint __brev(uint x) { return __builtin_bitreverse32(x); }
ulong __brevll(ulong x) { return __builtin_bitreverse64(x); }

static ulong joined(uint low, uint high) { return (ulong)high << 32 | low; }
uint __funnelshift_l(uint low, uint high, uint by) { return joined(low, high) << (by & 31) >> 32; }
uint __funnelshift_lc(uint low, uint high, uint by) { return joined(low, high) << (by < 32 ? by : 32) >> 32; }
uint __funnelshift_r(uint low, uint high, uint by) { return joined(low, high) >> (by & 31); }
uint __funnelshift_rc(uint low, uint high, uint by) { return joined(low, high) >> (by < 32 ? by : 32); }
uint __byte_perm(uint low, uint high, uint choices) {
  uint result = 0;
  for (int i = 0; i < 4; ++i)
    result |= (uint)(uchar)(joined(low, high) >> 8 * (choices >> 4 * i & 7)) << 8 * i;
  return result;
}
uint __bitextract_u32(uint x, uint at, uint width) { return x >> at & ((1U << width) - 1); }
uint __bitinsert_u32(uint x, uint field, uint at, uint width) {
  uint mask = ((1U << width) - 1) << at;
  return (x & ~mask) | (field << at & mask);
}

int __hadd(int x, int y) { return ((long)x + y) >> 1; }
int __rhadd(int x, int y) { return ((long)x + y + 1) >> 1; }
uint __uhadd(uint x, uint y) { return ((ulong)x + y) >> 1; }
uint __urhadd(uint x, uint y) { return ((ulong)x + y + 1) >> 1; }
int __mul24(int x, int y) { return (uint)((int)((uint)x << 8) >> 8) * (uint)((int)((uint)y << 8) >> 8); }
uint __umul24(uint x, uint y) { return (x & 0xffffff) * (y & 0xffffff); }
int __mulhi(int x, int y) { return (long)x * y >> 32; }
uint __umulhi(uint x, uint y) { return (ulong)x * y >> 32; }
long __mul64hi(long x, long y) { return mul_hi(x, y); }
ulong __umul64hi(ulong x, ulong y) { return mul_hi(x, y); }
uint __sad(int x, int y, uint sum) { return sum + (x > y ? (uint)x - y : (uint)y - x); }
uint __usad(uint x, uint y, uint sum) { return sum + (x > y ? x - y : y - x); }

int __float_as_int(float x) { return as_int(x); }
uint __float_as_uint(float x) { return as_uint(x); }
float __int_as_float(int x) { return as_float(x); }
float __uint_as_float(uint x) { return as_float(x); }
long __double_as_longlong(double x) { return as_long(x); }
double __longlong_as_double(long x) { return as_double(x); }
int __double2hiint(double x) { return as_long(x) >> 32; }
int __double2loint(double x) { return as_long(x); }
double __hiloint2double(int high, int low) { return as_double(joined(low, high)); }
double __int2double_rn(int x) { return x; }
double __uint2double_rn(uint x) { return x; }

// Out of range gives the nearest integer that there is, and NaN gives zero.
#define TO_INTEGER(To, name, From) \
  To name##_rn(From x) { return convert_##To##_sat(rint(x)); } \
  To name##_rz(From x) { return convert_##To##_sat(x); } \
  To name##_ru(From x) { return convert_##To##_sat(ceil(x)); } \
  To name##_rd(From x) { return convert_##To##_sat(floor(x)); }
TO_INTEGER(int, __float2int, float) TO_INTEGER(uint, __float2uint, float)
TO_INTEGER(long, __float2ll, float) TO_INTEGER(ulong, __float2ull, float)
TO_INTEGER(int, __double2int, double) TO_INTEGER(uint, __double2uint, double)
TO_INTEGER(long, __double2ll, double) TO_INTEGER(ulong, __double2ull, double)

#define TO_REAL(To, name, From) \
  To name##_rn(From x) { return x; } \
  To name##_rz(From x) { return convert_##To##_rtz(x); } \
  To name##_ru(From x) { return convert_##To##_rtp(x); } \
  To name##_rd(From x) { return convert_##To##_rtn(x); }
TO_REAL(float, __double2float, double)
TO_REAL(float, __int2float, int) TO_REAL(float, __uint2float, uint)
TO_REAL(float, __ll2float, long) TO_REAL(float, __ull2float, ulong)
TO_REAL(double, __ll2double, long) TO_REAL(double, __ull2double, ulong)
// clang-format on
