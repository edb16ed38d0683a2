// Sub-group operations and half arithmetic.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(binding = 0) buffer Data { float sum; uvec4 mask; } data;
void main() {
  data.sum = subgroupAdd(float(float16_t(data.sum) * 2.0hf));
  data.mask = subgroupBallot(data.sum > 0);
}
