// Typical kernels. Each reads `in`, writes `out`, and works on n items or an n by n square.

#define TILE 16
#define GROUP 256
#define KERNEL(name) kernel void name(global const float *in, global float *out, int n)

KERNEL(saxpy) {
  int i = get_global_id(0);
  out[i] = 2.5f * in[i] + in[n + i];
}

KERNEL(product) {
  local float a[TILE][TILE], b[TILE][TILE];
  int x = get_global_id(0), y = get_global_id(1), u = get_local_id(0), v = get_local_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    a[v][u] = in[y * n + start + u];
    b[v][u] = in[n * n + (start + v) * n + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; ++k)
      sum += a[v][k] * b[k][u];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[y * n + x] = sum;
}

KERNEL(stencil) {
  int x = get_global_id(0), y = get_global_id(1), i = y * n + x;
  if (x > 0 && y > 0 && x < n - 1 && y < n - 1)
    out[i] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] - 4 * in[i];
}

KERNEL(transpose) {
  local float tile[TILE][TILE + 1];
  int u = get_local_id(0), v = get_local_id(1);
  tile[v][u] = in[get_global_id(1) * n + get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(get_group_id(0) * TILE + v) * n + get_group_id(1) * TILE + u] = tile[u][v];
}

KERNEL(reduction) {
  local float sums[GROUP];
  int self = get_local_id(0);
  sums[self] = in[get_global_id(0)];
  for (int half_way = GROUP / 2; half_way; half_way /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (self < half_way)
      sums[self] += sums[self + half_way];
  }
  if (self == 0)
    out[get_group_id(0)] = sums[0];
}

KERNEL(scan) {
  local float sums[2][GROUP];
  int self = get_local_id(0), side = 0;
  sums[0][self] = in[get_global_id(0)];
  for (int step = 1; step < GROUP; step *= 2, side ^= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[side ^ 1][self] = sums[side][self] + (self >= step ? sums[side][self - step] : 0);
  }
  out[get_global_id(0)] = sums[side][self];
}

KERNEL(histogram) {
  local int bins[GROUP];
  bins[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&bins[(int)(in[get_global_id(0)] * (GROUP - 1))]);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = bins[get_local_id(0)];
}

KERNEL(nbody) {
  float4 self = vload4(get_global_id(0), in);
  float3 pull = 0;
  for (int i = 0; i < n; ++i) {
    float4 other = vload4(i, in);
    float3 way = other.xyz - self.xyz;
    float inverse = rsqrt(dot(way, way) + 0.01f);
    pull += way * (other.w * inverse * inverse * inverse);
  }
  out[get_global_id(0)] = dot(pull, pull);
}

KERNEL(mandelbrot) {
  // The edge of the set turns on the last bit.
#pragma OPENCL FP_CONTRACT OFF
  float2 c = (float2)(get_global_id(0), get_global_id(1)) * (2.0f / n) - (float2)(1.5f, 1), z = 0;
  int steps = 0;
  for (; steps < 64 && z.x * z.x + z.y * z.y < 4; ++steps)
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  out[get_global_id(1) * n + get_global_id(0)] = steps;
}
