// What programs expect of AMD's headers, and of the C++ library under them.

// RUN: %passes-at -D_GLIBCXX_ASSERTIONS
// RUN: not %t fail 2>&1 | grep '__n < this->size()'
// RUN: %for-amd -D_GLIBCXX_ASSERTIONS
// RUN: gpucc -fsyntax-only -D__HIP_NO_HALF_CONVERSIONS__ %s
// RUN: gpucc -fsyntax-only -D__HIP_NO_HALF_CONVERSIONS__ -D__HIP_NO_HALF_OPERATORS__ %s

#include "Inputs/check.h"
#include <array>
#include <cmath>
#include <hip/hip_ext.h>
#include <hip/hip_fp16.h>
#include <type_traits>

#ifdef __HIP_NO_HALF_CONVERSIONS__
static_assert(!std::is_constructible_v<__half, float> && !std::is_constructible_v<float, __half>);
#endif
#ifdef __HIP_NO_HALF_OPERATORS__
// They would be ambiguous with the header's.
__device__ __half operator+(const __half &a, const __half &b) { return __hadd(a, b); }
__device__ bool operator<(const __half &a, const __half &b) { return __hlt(a, b); }
#endif

struct Sorter {
  template <class T> __device__ static T first(T a) { return a; }
};
template <class S> __device__ int withoutArguments() { return S::template first(3); }

__global__ void k(int index, uint4 v, float3 three) {
  std::array<int, 3> a = {4, 5, 6};
  HOLDS(a[index] == 6 && withoutArguments<Sorter>() == 3);

  __half one = __float2half(hide(1.0f));
  HOLDS(one < one + one);

  HOLDS(v.data[index] == 3 && three.data[index] == 7);
  v.data[0] = 9;
  v.data = v.data + v.data;
  HOLDS(v == make_uint4(18, 4, 6, 8));
  auto [x, y, z] = three;
  HOLDS(x + y + z == 18);

  __shared__ unsigned short pair[2];
  pair[0] = 1, pair[1] = 2;
  HOLDS(atomicCAS(pair + 1, 2, 7) == 2 && atomicCAS(pair, 2, 8) == 1 && pair[0] + pair[1] == 8);

  int quotient = 0;
  HOLDS(std::abs(std::hypot(hide(2.0f), 3.0f, 6.0f) - 7) < 1e-5f);
  HOLDS(std::remquo(hide(7.0f), 2.0f, &quotient) == -1 && quotient == 4);
  static_assert(std::is_same_v<decltype(std::remquo(1.0f, 2, &quotient)), double>);
  static_assert(std::is_same_v<decltype(std::hypot(1, 2.0f, 3.0f)), double>);
}

int main(int count, char **) {
  EXPECT(std::hypot(2, 3.0f, 6.0) == 7);
  hipExtLaunchKernelGGL(k, 1, 1, 0, nullptr, nullptr, nullptr, 0, count + 1L, {1, 2, 3, 4}, {5, 6, 7});
  return verdict();
}
