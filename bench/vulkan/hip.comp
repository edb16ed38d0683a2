// The twins of the kernels in ../hip_cases.h. A macro chooses one.
#version 450

layout(local_size_x_id = 0, local_size_y_id = 1) in;
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) buffer Y { float y[]; };
layout(push_constant) uniform N { int n; };

#ifdef SAXPY
void main() {
  int i = int(gl_GlobalInvocationID.x);
  if (i < n)
    y[i] = 0.5 * x[i] + y[i];
}
#endif

#ifdef STENCIL
void main() {
  int column = int(gl_GlobalInvocationID.x), row = int(gl_GlobalInvocationID.y);
  int i = row * n + column;
  if (column > 0 && row > 0 && column < n - 1 && row < n - 1)
    y[i] = 0.25 * (x[i - 1] + x[i + 1] + x[i - n] + x[i + n]);
}
#endif

#ifdef SQUARE
shared float a[16][16], b[16][16];
void main() {
  int c = int(gl_LocalInvocationID.x), r = int(gl_LocalInvocationID.y);
  int column = int(gl_GlobalInvocationID.x), row = int(gl_GlobalInvocationID.y);
  float sum = 0;
  for (int t = 0; t < n; t += 16) {
    a[r][c] = x[row * n + t + c];
    b[r][c] = x[(t + r) * n + column];
    barrier();
    for (int k = 0; k < 16; ++k)
      sum += a[r][k] * b[k][c];
    barrier();
  }
  y[row * n + column] = sum;
}
#endif

#ifdef REDUCE
shared float partial[256];
void main() {
  int t = int(gl_LocalInvocationID.x), i = int(gl_GlobalInvocationID.x);
  partial[t] = i < n ? x[i] : 0;
  for (int span = 128; span > 0; span /= 2) {
    barrier();
    if (t < span)
      partial[t] += partial[t + span];
  }
  if (t == 0)
    y[gl_WorkGroupID.x] = partial[0];
}
#endif

#ifdef POTENTIAL
void main() {
  int i = int(gl_GlobalInvocationID.x);
  float sum = 0;
  for (int j = 0; j < n; ++j) {
    float apart = x[j] - x[i];
    sum += inversesqrt(apart * apart + 1);
  }
  y[i] = sum;
}
#endif
