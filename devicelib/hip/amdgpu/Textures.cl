// Textures and surfaces on AMD GPUs. AMD's runtime makes an object that starts
// with the hardware's description of the image, and has the sampler's after it.

#include "../Library.h"

typedef const constant uint *Words;
enum { ImageWords = 12 };

float4 __ockl_image_load_1Db(Words image, int at);
#define DECLARE(shape, Real, Whole)                                            \
  float4 __ockl_image_sample_##shape(Words image, Words sampler, Real at);     \
  float4 __ockl_image_load_##shape(Words image, Whole at);                     \
  void __ockl_image_store_##shape(Words image, Whole at, float4 value);
DECLARE(1D, float, int)
DECLARE(2D, float2, int2)
DECLARE(3D, float4, int4)

#define INLINE __attribute__((always_inline))

uint4 __gpucc_fetch(const void *texture, int index) {
  return as_uint4(__ockl_image_load_1Db((Words)(ulong)texture, index));
}

INLINE uint4 __gpucc_sample(const void *texture, int dimensions, float x, float y, float z) {
  Words image = (Words)(ulong)texture, sampler = image + ImageWords;
  return as_uint4(dimensions == 1   ? __ockl_image_sample_1D(image, sampler, x)
                  : dimensions == 2 ? __ockl_image_sample_2D(image, sampler, (float2)(x, y))
                                    : __ockl_image_sample_3D(image, sampler, (float4)(x, y, z, 0)));
}

INLINE uint4 __gpucc_read_surface(const void *surface, int dimensions, int x, int y, int z,
                                  int channels, int bytes) {
  Words image = (Words)(ulong)surface;
  x >>= ctz(channels * bytes);
  return as_uint4(dimensions == 1   ? __ockl_image_load_1D(image, x)
                  : dimensions == 2 ? __ockl_image_load_2D(image, (int2)(x, y))
                                    : __ockl_image_load_3D(image, (int4)(x, y, z, 0)));
}

INLINE void __gpucc_write_surface(const void *surface, int dimensions, int x, int y, int z,
                                  int channels, int bytes, uint4 words) {
  Words image = (Words)(ulong)surface;
  x >>= ctz(channels * bytes);
  if (dimensions == 1)
    __ockl_image_store_1D(image, x, as_float4(words));
  else if (dimensions == 2)
    __ockl_image_store_2D(image, (int2)(x, y), as_float4(words));
  else
    __ockl_image_store_3D(image, (int4)(x, y, z, 0), as_float4(words));
}
