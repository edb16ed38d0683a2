// Each has a twin in GLSL, with the same bindings.

#define GROUP(x, y) __attribute__((reqd_work_group_size(x, y, 1)))

GROUP(256, 1)
kernel void saxpy(global float *out, global const float *x, global const float *y, uint n) {
  size_t i = get_global_id(0);
  if (i < n)
    out[i] = 2.5f * x[i] + y[i];
}

GROUP(256, 1)
kernel void reduction(global float *out, global const float *x, global const float *y, uint n) {
  local float sums[256];
  size_t id = get_local_id(0);
  float sum = 0;
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
    sum += x[i] * y[i];
  sums[id] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint span = 128; span > 0; span /= 2) {
    if (id < span)
      sums[id] += sums[id + span];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id == 0)
    out[get_group_id(0)] = sums[0];
}

GROUP(16, 16)
kernel void product(global float *out, global const float *x, global const float *y, uint n) {
  local float left[16][16], right[16][16];
  size_t column = get_global_id(0), row = get_global_id(1);
  size_t across = get_local_id(0), down = get_local_id(1);
  float sum = 0;
  for (uint tile = 0; tile < n; tile += 16) {
    left[down][across] = x[row * n + tile + across];
    right[down][across] = y[(tile + down) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k)
      sum += left[down][k] * right[k][across];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[row * n + column] = sum;
}
