// 8, 16 and 64-bit types, in storage and in arithmetic.
#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
layout(binding = 0) buffer Data { float16_t h; uint8_t b; uint64_t wide; double d; } data;
void main() {
  data.d += float(data.h) + uint(data.b);
  atomicAdd(data.wide, 1ul);
}
