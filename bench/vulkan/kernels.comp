// The twins of kernels.cl. A macro chooses one.
#version 450

layout(binding = 0) buffer Out { float result[]; };
layout(binding = 1) readonly buffer X { float x[]; };
layout(binding = 2) readonly buffer Y { float y[]; };
layout(binding = 3) readonly buffer N { uint n; };

#ifdef SAXPY
layout(local_size_x = 256) in;
void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < n)
    result[i] = 2.5 * x[i] + y[i];
}
#endif

#ifdef REDUCTION
layout(local_size_x = 256) in;
shared float sums[256];
void main() {
  uint id = gl_LocalInvocationID.x, count = n;
  float sum = 0;
  for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * 256)
    sum += x[i] * y[i];
  sums[id] = sum;
  barrier();
  for (uint span = 128; span > 0; span /= 2) {
    if (id < span)
      sums[id] += sums[id + span];
    barrier();
  }
  if (id == 0)
    result[gl_WorkGroupID.x] = sums[0];
}
#endif

#ifdef PRODUCT
layout(local_size_x = 16, local_size_y = 16) in;
shared float left[16][16], right[16][16];
void main() {
  uint column = gl_GlobalInvocationID.x, row = gl_GlobalInvocationID.y;
  uint across = gl_LocalInvocationID.x, down = gl_LocalInvocationID.y, side = n;
  float sum = 0;
  for (uint tile = 0; tile < side; tile += 16) {
    left[down][across] = x[row * side + tile + across];
    right[down][across] = y[(tile + down) * side + column];
    barrier();
    for (int k = 0; k < 16; ++k)
      sum += left[down][k] * right[k][across];
    barrier();
  }
  result[row * side + column] = sum;
}
#endif
