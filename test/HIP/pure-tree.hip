// A tree of calls beside a barrier is neither walked nor inlined path by path.

// RUN: gpucc %s -o %t.spv
// RUN: gpucc -O0 %s -o %t.spv

#include <hip/hip_runtime.h>
template <int N> __device__ __noinline__ int f(int x) { return f<N - 1>(x) ^ f<N - 1>(x + N); }
template <> __device__ __noinline__ int f<0>(int x) { return x * x + 1; }
template <int N> __device__ __noinline__ int g(const int *p) { return g<N - 1>(p) ^ g<N - 1>(p + N); }
template <> __device__ __noinline__ int g<0>(const int *p) { return *p; }
__global__ void k(int *o) {
  o[1] = f<40>(o[0]) + g<40>(o);
  __syncthreads();
  o[2] = o[threadIdx.x];
}
