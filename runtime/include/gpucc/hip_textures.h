// Reading textures, and reading and writing surfaces.
//
// A texel travels as four words, as it does in AMD's hardware: each channel is
// widened to 32 bits, or is a float.

#pragma once

#include "../hip/channel_descriptor.h"

namespace __gpucc {
typedef unsigned words __attribute__((ext_vector_type(4)));

extern "C" {
__device__ words __gpucc_fetch(const void *texture, int index);
__device__ words __gpucc_sample(const void *texture, int dimensions, float x,
                                float y, float z);
// Here x counts bytes, of which a texel has channels times bytes.
__device__ words __gpucc_read_surface(const void *surface, int dimensions,
                                      int x, int y, int z, int channels,
                                      int bytes);
__device__ void __gpucc_write_surface(const void *surface, int dimensions,
                                      int x, int y, int z, int channels,
                                      int bytes, words);
}

template <class T> __GPUCC_DEVICE T from_words(words all) {
  using C = typename texel<T>::channel;
  static_assert(sizeof(C) <= 4, "a channel has at most 32 bits");
  C channels[texel<T>::channels];
  for (int i = 0; i < texel<T>::channels; ++i) {
    unsigned word = all[i];
    channels[i] =
        __is_same(C, float) ? C(__builtin_bit_cast(float, word)) : C(word);
  }
  return __builtin_bit_cast(T, channels);
}

template <class T>
__GPUCC_DEVICE T read_surface(const void *from, int dimensions, int x, int y,
                              int z) {
  return from_words<T>(
      __gpucc_read_surface(from, dimensions, x, y, z, texel<T>::channels,
                           sizeof(typename texel<T>::channel)));
}

template <class T>
__GPUCC_DEVICE void write_surface(T value, const void *to, int dimensions,
                                  int x, int y, int z) {
  using C = typename texel<T>::channel;
  static_assert(sizeof(C) <= 4, "a channel has at most 32 bits");
  C channels[texel<T>::channels];
  __builtin_memcpy(channels, &value, sizeof value);
  words all = 0;
  for (int i = 0; i < texel<T>::channels; ++i)
    all[i] = __is_same(C, float)
                 ? __builtin_bit_cast(unsigned, float(channels[i]))
                 : unsigned(channels[i]);
  __gpucc_write_surface(to, dimensions, x, y, z, texel<T>::channels, sizeof(C),
                        all);
}
} // namespace __gpucc

// clang-format off
#define __GPUCC_READER(name, value, ...) \
  template <class __T> __GPUCC_DEVICE __T name(__VA_ARGS__) { return value; } \
  template <class __T> __GPUCC_DEVICE void name(__T *__to, __VA_ARGS__) { *__to = value; }
#define __GPUCC_TEXTURE(name, words, ...) \
  __GPUCC_READER(name, __gpucc::from_words<__T>(__gpucc::words), hipTextureObject_t __t, __VA_ARGS__)
__GPUCC_TEXTURE(tex1Dfetch, __gpucc_fetch(__t, __x), int __x)
__GPUCC_TEXTURE(tex1D, __gpucc_sample(__t, 1, __x, 0, 0), float __x)
__GPUCC_TEXTURE(tex2D, __gpucc_sample(__t, 2, __x, __y, 0), float __x, float __y)
__GPUCC_TEXTURE(tex3D, __gpucc_sample(__t, 3, __x, __y, __z), float __x, float __y, float __z)

// As on an AMD GPU, whatever the mode, what lies outside is zero and is not written.
#define __GPUCC_SURFACE(n, y, z, ...) \
  __GPUCC_READER(surf##n##Dread, __gpucc::read_surface<__T>(__s, n, __x, y, z), \
                 hipSurfaceObject_t __s, __VA_ARGS__, int = hipBoundaryModeZero) \
  template <class __T> __GPUCC_DEVICE void \
  surf##n##Dwrite(__T __value, hipSurfaceObject_t __s, __VA_ARGS__, int = hipBoundaryModeZero) { \
    __gpucc::write_surface(__value, __s, n, __x, y, z); \
  }
__GPUCC_SURFACE(1, 0, 0, int __x)
__GPUCC_SURFACE(2, __y, 0, int __x, int __y)
__GPUCC_SURFACE(3, __y, __z, int __x, int __y, int __z)
// clang-format on
