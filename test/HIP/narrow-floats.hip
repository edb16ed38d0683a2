// bfloat16 and the four formats of 8 bits: every value, and every place where rounding changes, on
// the host and on the device.

// RUN: %passes-at -O2
// RUN: %for-amd

#include "Inputs/check.h"
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp8.h>
#include <vector>

/// Codes 0 to \p largest are finite, and in order.
struct Format {
  int digits, bias, largest;
  double sizeOf(int code) const {
    int exponent = code >> digits, fraction = code & ((1 << digits) - 1);
    return ldexp(exponent ? fraction + (1 << digits) : fraction, (exponent ? exponent : 1) - bias - digits);
  }
};

struct Case {
  float value;
  /// A format of 8 bits, or -1.
  int name;
  unsigned nearest, saturated, truncated;
  /// What the nearest code stands for.
  float widened;
};

__host__ __device__ bool same(float a, float b) {
  return a != a ? b != b : __builtin_bit_cast(unsigned, a) == __builtin_bit_cast(unsigned, b);
}

template <class T> __host__ __device__ bool agrees(const Case &c) {
  T made(c.value), stored;
  stored.__x = c.nearest;
  return made.__x == c.saturated && same(float(stored), c.widened);
}

__host__ __device__ bool isRight(const Case &c) {
  if (c.name < 0) {
    hip_bfloat16 old(c.value), cut(c.value, hip_bfloat16::truncate);
    __hip_bfloat16 made = c.value;
    return old.data == c.nearest && cut.data == c.truncated && same(old, c.widened) &&
           __bfloat16_as_ushort(made) == c.nearest && same(made, c.widened) &&
           __bfloat16_as_ushort(__float2bfloat16_rz(c.value)) == c.truncated;
  }
  auto name = __hip_fp8_interpretation_t(c.name);
  return __hip_cvt_float_to_fp8(c.value, __HIP_NOSAT, name) == c.nearest &&
         __hip_cvt_float2_to_fp8x2({0, c.value}, __HIP_SATFINITE, name) == c.saturated << 8 &&
         same(__half(__hip_cvt_fp8_to_halfraw(c.nearest, name)), c.widened) &&
         (name == __HIP_E4M3        ? agrees<__hip_fp8_e4m3>(c)
          : name == __HIP_E5M2      ? agrees<__hip_fp8_e5m2>(c)
          : name == __HIP_E4M3_FNUZ ? agrees<__hip_fp8_e4m3_fnuz>(c)
                                    : agrees<__hip_fp8_e5m2_fnuz>(c));
}

__global__ void check(const Case *cases, unsigned count) {
  if (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < count)
    HOLDS(isRight(cases[i]));
}

/// \p beyond is the code for what is too large.
static void addCases(std::vector<Case> &all, Format f, int name, unsigned sign, unsigned beyond, float infinity) {
  bool isUnsignedZero = beyond == sign;
  for (int code = 0; code <= f.largest; ++code) {
    float own = f.sizeOf(code), tie = (f.sizeOf(code) + f.sizeOf(code + 1)) / 2;
    std::pair<float, int> points[] = {
        {own, code}, {nextafterf(tie, 0), code}, {tie, code + code % 2}, {nextafterf(tie, INFINITY), code + 1}};
    for (auto [size, nearest] : points)
      for (unsigned s : {0U, sign}) {
        auto withSign = [&](unsigned bits) { return bits || !isUnsignedZero ? bits | s : 0; };
        bool fits = nearest <= f.largest;
        float widened = fits ? f.sizeOf(nearest) : infinity;
        all.push_back({s ? -size : size, name, withSign(fits ? nearest : beyond),
                       withSign(fits ? nearest : f.largest), withSign(code),
                       s && (nearest || !isUnsignedZero) ? -widened : widened});
      }
  }
}

__global__ void arithmetic(__hip_bfloat16 *sums) {
  __hip_bfloat16 a = hide(1.5f), b = hide(257);
  HOLDS(b == 256 && a * b == 384 && a + b == 258 && -a < a && __hfma(a, a, a) == 3.75f);
  HOLDS(hsqrt(b) == 16 && __bfloat162int_ru(a) == 2 && __hmax(a, b) == b);
  HOLDS(__bfloat162short_rd(-a) == -2 && __bfloat162short_rn(b * b) == 0x7fff && __bfloat162ushort_ru(-a) == 0);
  __hip_bfloat16 none = hide(NAN);
  HOLDS(__hisnan(__hmax_nan(none, a)) && __hisnan(__hmin_nan(a, none)) && __hmin_nan(b, a) == a);
  HOLDS(__low2float(__hisinf2({hide(INFINITY), a})) == 1 && __high2float(__hisinf2({none, a})) == 0);
  // A float would round this to a tie first.
  HOLDS(__int2bfloat16_rn(hide(0x40400001)) == 0x40800000);
  __hip_bfloat162 pair = __hmul2(__halves2bfloat162(a, b), __float2bfloat162_rn(2));
  HOLDS(__low2float(pair) == 3 && __bfloat1622float2(pair).y == 512);
  atomicAdd(sums + threadIdx.x % 2, a);
  hip_bfloat16 c(hide(3.0f));
  HOLDS(c * c / hip_bfloat16(2) == 4.5f && ++c == 4 && !std::isnan(c));
  HOLDS(float4(__hip_fp8x4_e4m3(float4(1, hide(1000), -3, 0.3f))) == float4(1, 448, -3, 0.3125f));
}

int main() {
  std::vector<Case> all;
  addCases(all, {7, 127, 0x7f7f}, -1, 0x8000, 0x7f80, INFINITY);
  addCases(all, {3, 7, 0x7e}, __HIP_E4M3, 0x80, 0x7f, NAN);
  addCases(all, {2, 15, 0x7b}, __HIP_E5M2, 0x80, 0x7c, INFINITY);
  addCases(all, {3, 8, 0x7f}, __HIP_E4M3_FNUZ, 0x80, 0x80, NAN);
  addCases(all, {2, 16, 0x7f}, __HIP_E5M2_FNUZ, 0x80, 0x80, NAN);
  all.push_back({INFINITY, -1, 0x7f80, 0, 0x7f80, INFINITY});
  all.push_back({NAN, -1, 0x7fc0, 0, 0x7fc0, NAN});
  for (int name = 0; name < 4; ++name) {
    unsigned nan = name < __HIP_E4M3_FNUZ ? 0x7f : 0x80;
    all.push_back({NAN, name, nan, nan, 0, NAN});
  }

  Case *cases = allocate<Case>(all.size());
  for (size_t i = 0; i < all.size() && !Failures; ++i) {
    const Case &c = cases[i] = all[i];
    EXPECT(isRight(c));
    if (c.name < 0)
      EXPECT(__bfloat16_as_ushort(__double2bfloat16(c.value)) == c.nearest);
    else
      EXPECT(__hip_cvt_double_to_fp8(c.value, __HIP_NOSAT, __hip_fp8_interpretation_t(c.name)) == c.nearest);
  }
  check<<<all.size() / 256 + 1, 256>>>(cases, all.size());
  __hip_bfloat16 *sums = allocate<__hip_bfloat16>(2);
  arithmetic<<<1, 6>>>(sums);
  waitForKernels();
  EXPECT(sums[0] == 4.5f && sums[1] == 4.5f);
  return verdict();
}
