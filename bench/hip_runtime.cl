// The kernels of hip_runtime.hip, line for line, in OpenCL C.

#define TILE 16
#define GROUP 256

kernel void saxpy(global const float *X, global float *Y, int N) {
  int I = get_global_id(0);
  if (I < N)
    Y[I] = 0.5f * X[I] + Y[I];
}

kernel void stencil(global const float *X, global float *Y, int N) {
  int Column = get_global_id(0), Row = get_global_id(1), I = Row * N + Column;
  if (Column > 0 && Row > 0 && Column < N - 1 && Row < N - 1)
    Y[I] = 0.25f * (X[I - 1] + X[I + 1] + X[I - N] + X[I + N]);
}

kernel void square(global const float *X, global float *Y, int N) {
  local float A[TILE][TILE], B[TILE][TILE];
  int C = get_local_id(0), R = get_local_id(1);
  int Column = get_global_id(0), Row = get_global_id(1);
  float Sum = 0;
  for (int T = 0; T < N; T += TILE) {
    A[R][C] = X[Row * N + T + C];
    B[R][C] = X[(T + R) * N + Column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int K = 0; K < TILE; ++K)
      Sum += A[R][K] * B[K][C];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  Y[Row * N + Column] = Sum;
}

kernel void reduce(global const float *X, global float *Y, int N) {
  local float Partial[GROUP];
  int T = get_local_id(0), I = get_global_id(0);
  Partial[T] = I < N ? X[I] : 0;
  for (int Half = GROUP / 2; Half > 0; Half /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (T < Half)
      Partial[T] += Partial[T + Half];
  }
  if (T == 0)
    Y[get_group_id(0)] = Partial[0];
}

kernel void potential(global const float *X, global float *Y, int N) {
  int I = get_global_id(0);
  float Sum = 0;
  for (int J = 0; J < N; ++J) {
    float Distance = X[J] - X[I];
    Sum += rsqrt(Distance * Distance + 1);
  }
  Y[I] = Sum;
}
