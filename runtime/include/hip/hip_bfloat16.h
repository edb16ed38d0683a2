// hip_bfloat16, the type that ROCm's libraries use.

#pragma once

#include <stdint.h>

#ifndef __cplusplus
typedef struct {
  uint16_t data;
} hip_bfloat16;
#else
#include "../gpucc/hip_bfloat.h"
#include <iosfwd>

struct hip_bfloat16 {
  enum truncate_t { truncate };

  hip_bfloat16() = default;
  __GPUCC_BOTH explicit hip_bfloat16(float __value)
      : data(__gpucc::round_bfloat(__value, __gpucc::nearest)) {}
  __GPUCC_BOTH explicit hip_bfloat16(float __value, truncate_t)
      : data(__gpucc::round_bfloat(__value, __gpucc::towards_zero)) {}
  __GPUCC_BOTH hip_bfloat16 &operator=(const float &__value) {
    return *this = hip_bfloat16(__value);
  }
  __GPUCC_BOTH operator float() const { return __gpucc::widen_bfloat(data); }

  template <class... __Mode>
  static __GPUCC_BOTH hip_bfloat16 round_to_bfloat16(float __value,
                                                     __Mode... __mode) {
    return hip_bfloat16(__value, __mode...);
  }

  uint16_t data;
};

// clang-format off
#define __GPUCC_ON_BFLOATS(op) \
  __GPUCC_BOTH hip_bfloat16 operator op(hip_bfloat16 __a, hip_bfloat16 __b) { \
    return hip_bfloat16(float(__a) op float(__b)); \
  } \
  __GPUCC_BOTH hip_bfloat16 &operator op##=(hip_bfloat16 &__a, hip_bfloat16 __b) { \
    return __a = __a op __b; \
  }
__GPUCC_ON_BFLOATS(+) __GPUCC_ON_BFLOATS(-) __GPUCC_ON_BFLOATS(*) __GPUCC_ON_BFLOATS(/)

__GPUCC_BOTH hip_bfloat16 operator+(hip_bfloat16 __a) { return __a; }
__GPUCC_BOTH hip_bfloat16 operator-(hip_bfloat16 __a) { return __a.data ^= 0x8000, __a; }
__GPUCC_BOTH hip_bfloat16 &operator++(hip_bfloat16 &__a) { return __a = __a + 1.0f; }
__GPUCC_BOTH hip_bfloat16 &operator--(hip_bfloat16 &__a) { return __a = __a - 1.0f; }
__GPUCC_BOTH hip_bfloat16 operator++(hip_bfloat16 &__a, int) { hip_bfloat16 __old = __a; return ++__a, __old; }
__GPUCC_BOTH hip_bfloat16 operator--(hip_bfloat16 &__a, int) { hip_bfloat16 __old = __a; return --__a, __old; }

template <class __C, class __Traits>
std::basic_ostream<__C, __Traits> &operator<<(std::basic_ostream<__C, __Traits> &__out, const hip_bfloat16 &__a) {
  return __out << float(__a);
}

namespace std {
__GPUCC_BOTH constexpr bool isinf(hip_bfloat16 __a) { return (__a.data & 0x7fff) == 0x7f80; }
__GPUCC_BOTH constexpr bool isnan(hip_bfloat16 __a) { return (__a.data & 0x7fff) > 0x7f80; }
__GPUCC_BOTH constexpr bool iszero(hip_bfloat16 __a) { return (__a.data & 0x7fff) == 0; }
} // namespace std
// clang-format on
#endif
