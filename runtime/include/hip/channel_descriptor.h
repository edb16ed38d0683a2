// hipCreateChannelDesc for a type of texel.

#pragma once

#include "hip_runtime_api.h"

#ifdef __cplusplus
extern "C++" {
template <class, unsigned> struct HIP_vector_type;

namespace __gpucc {
template <class T> struct texel {
  using channel = T;
  static constexpr int channels = 1;
};
template <class T, unsigned N> struct texel<HIP_vector_type<T, N>> {
  using channel = T;
  static constexpr int channels = N;
};
} // namespace __gpucc

template <class __T> hipChannelFormatDesc hipCreateChannelDesc() {
  using __C = typename __gpucc::texel<__T>::channel;
  constexpr int __n = __gpucc::texel<__T>::channels, __bits = 8 * sizeof(__C);
  return {__bits, __n > 1 ? __bits : 0, __n > 2 ? __bits : 0,
          __n > 3 ? __bits : 0,
          __C(0.5) > __C(0)  ? hipChannelFormatKindFloat
          : __C(-1) < __C(0) ? hipChannelFormatKindSigned
                             : hipChannelFormatKindUnsigned};
}

inline hipChannelFormatDesc hipCreateChannelDescHalf() {
  return {16, 0, 0, 0, hipChannelFormatKindFloat};
}
inline hipChannelFormatDesc hipCreateChannelDescHalf1() {
  return hipCreateChannelDescHalf();
}
inline hipChannelFormatDesc hipCreateChannelDescHalf2() {
  return {16, 16, 0, 0, hipChannelFormatKindFloat};
}
inline hipChannelFormatDesc hipCreateChannelDescHalf4() {
  return {16, 16, 16, 16, hipChannelFormatKindFloat};
}
}
#endif
