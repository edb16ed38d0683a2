// The same fault in HIP: a scan in a loop over tiles, and a uniform switch.

// RUN: %passes-at -O2 -O0

#include "../HIP/Inputs/check.h"

constexpr int N = 4;
__global__ void scan(long tiles, int *out, const int *in) {
  __shared__ int s[N];
  for (long b = blockIdx.x; b < tiles; b += gridDim.x) {
    int t = threadIdx.x, w = 1;
    int *to = out + b * N;
    s[2 * t] = in[b * N + 2 * t];
    s[2 * t + 1] = in[b * N + 2 * t + 1];
    for (int live = N / 2; live; live /= 2, w *= 2) {
      __syncthreads();
      if (t < live)
        s[w * (2 * t + 2) - 1] += s[w * (2 * t + 1) - 1];
    }
    if (t == 0)
      s[N - 1] = 0;
    for (int live = 1; live < N; live *= 2) {
      w /= 2;
      __syncthreads();
      if (t < live) {
        int &left = s[w * (2 * t + 1) - 1], &right = s[w * (2 * t + 2) - 1], old = left;
        left = right;
        right += old;
      }
    }
    __syncthreads();
    to[2 * t] = s[2 * t];
    to[2 * t + 1] = s[2 * t + 1];
  }
}

__global__ void choose(int *out, int steps, int mode) {
  int t = threadIdx.x, v = t;
  for (int i = 0; i < steps; i++)
    switch (mode) {
    case 1: if (t % 32 < 8) v += __shfl(v, 1); break;
    case 2: if (t % 32 < 16) v += __popcll(__ballot(v & 1)); break;
    }
  __syncthreads();
  out[t] = v;
}

int main() {
  int *out = allocate<int>(64), *in = allocate<int>(N);
  for (int i = 0; i < N; ++i)
    in[i] = 1;
  scan<<<1, N / 2>>>(1, out, in);
  waitForKernels();
  for (int i = 0; i < N; ++i)
    EXPECT(out[i] == i);
  choose<<<1, 64>>>(out, 2, 2);
  waitForKernels();
  EXPECT(out[20] == 20 && out[3] == 19);
  return verdict();
}
