// Textures and surfaces on SPIR-V. They lie in plain memory and are sampled in
// code, so an object is a pointer that can be stored and passed as any other.

#include "../Library.h"
#include "gpucc/Offload/Texture.h"

#define SMALL static inline __attribute__((always_inline))
typedef const global struct Texture *Object;

float __gpucc_widen_half(ushort bits);

SMALL Object object_of(const void *handle) { return (Object)(ulong)handle; }

SMALL global uchar *row_of(Object t, int y, int z) {
  return (global uchar *)(t->Texels + y * t->RowBytes + z * t->SliceBytes);
}

SMALL uint4 load(const global uchar *texel, uint channels, uint bytes) {
  uint4 words = 0;
#pragma unroll
  for (uint i = 0; i < 4; ++i)
    if (i < channels)
      words[i] = bytes == 4   ? ((const global uint *)texel)[i]
                 : bytes == 2 ? ((const global ushort *)texel)[i]
                              : texel[i];
  return words;
}

SMALL uint widen(Object t, uint bits) {
  uint unused = 32 - 8 * t->ChannelBytes;
  if (t->Kind == FloatChannels)
    return unused ? as_uint(__gpucc_widen_half(bits)) : bits;
  bool is_signed = t->Kind == SignedChannels;
  int number = is_signed ? (int)(bits << unused) >> unused : bits;
  if (!t->NormalizesValues)
    return number;
  return as_uint(fmax((float)number / (~0U >> unused >> is_signed), -1.0f));
}

/// Zero for what lies outside.
SMALL uint4 texel_at(Object t, int x, int y, int z) {
  if ((uint)x >= t->Size[0] || (uint)y >= t->Size[1] || (uint)z >= t->Size[2])
    return 0;
  uint4 bits = load(row_of(t, y, z) + (ulong)x * t->Channels * t->ChannelBytes,
                    t->Channels, t->ChannelBytes);
  return (uint4)(widen(t, bits.x), widen(t, bits.y), widen(t, bits.z), widen(t, bits.w));
}

uint4 __gpucc_fetch(const void *texture, int index) {
  return texel_at(object_of(texture), index, 0, 0);
}

SMALL int inside(int index, int size, uint mode) {
  if (mode == Border)
    return index;
  if (mode == WrapAround)
    return index < 0 ? index + size : index >= size ? index - size : index;
  return clamp(index, 0, size - 1);
}

/// The two texels around a coordinate, and the weight of the second.
struct Span {
  int first, second;
  float weight;
};

SMALL struct Span span_of(Object t, int axis, float at, int dimensions) {
  if (axis >= dimensions)
    return (struct Span){0, 0, 0};
  int size = t->Size[axis];
  uint mode = t->Modes[axis];
  if (mode == WrapAround)
    at -= floor(at);
  else if (mode == Mirror)
    at = fabs(at - 2 * rint(at / 2));
  if (t->NormalizesCoordinates)
    at *= size;
  at = fmin(fmax(t->IsLinear ? at - 0.5f : at, -2.0f), size + 1.0f);
  int index = floor(at);
  return (struct Span){inside(index, size, mode), inside(index + 1, size, mode),
                       t->IsLinear ? at - index : 0};
}

uint4 __gpucc_sample(const void *texture, int dimensions, float x, float y, float z) {
  Object t = object_of(texture);
  struct Span u = span_of(t, 0, x, dimensions), v = span_of(t, 1, y, dimensions),
              w = span_of(t, 2, z, dimensions);
  float4 sum = 0;
#pragma nounroll
  for (int corner = 0; corner < 1 << dimensions; ++corner) {
    uint4 texel = texel_at(t, corner & 1 ? u.second : u.first, corner & 2 ? v.second : v.first,
                           corner & 4 ? w.second : w.first);
    if (!t->IsLinear)
      return texel;
    float weight = (corner & 1 ? u.weight : 1 - u.weight) * (corner & 2 ? v.weight : 1 - v.weight) *
                   (corner & 4 ? w.weight : 1 - w.weight);
    if (weight != 0)
      sum += weight * as_float4(texel);
  }
  return as_uint4(sum);
}

SMALL bool has_bytes(Object s, int x, int y, int z, uint bytes) {
  return x >= 0 && (ulong)x + bytes <= (ulong)s->Size[0] * s->Channels * s->ChannelBytes &&
         (uint)y < s->Size[1] && (uint)z < s->Size[2];
}

uint4 __gpucc_read_surface(const void *surface, int dimensions, int x, int y, int z, int channels,
                           int bytes) {
  Object s = object_of(surface);
  return has_bytes(s, x, y, z, channels * bytes) ? load(row_of(s, y, z) + x, channels, bytes) : 0;
}

void __gpucc_write_surface(const void *surface, int dimensions, int x, int y, int z, int channels,
                           int bytes, uint4 words) {
  Object s = object_of(surface);
  if (!has_bytes(s, x, y, z, channels * bytes))
    return;
  global uchar *texel = row_of(s, y, z) + x;
#pragma unroll
  for (int i = 0; i < 4; ++i)
    if (i < channels && bytes == 4)
      ((global uint *)texel)[i] = words[i];
    else if (i < channels && bytes == 2)
      ((global ushort *)texel)[i] = words[i];
    else if (i < channels)
      texel[i] = words[i];
}
