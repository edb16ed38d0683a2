// Intel's vectoriser crashes on some computations with a private variable's address.

// RUN: %passes-at -O2 -O0

#include "../HIP/Inputs/check.h"
#include <array>

struct X { unsigned q = 5; __device__ virtual unsigned x() { return q; } };
struct B { unsigned m; __device__ virtual unsigned g(unsigned a) { return a + m; } };
struct D0 : X, B {};
struct D1 : virtual B {};
struct D2 : B {};

__global__ void bases(unsigned *o) {
  unsigned t = threadIdx.x, a = o[t], c = t, u = o[300 + t / 8];
  __syncthreads();
  D0 d0; D1 d1; D2 d2;
  d0.m = 1, d1.m = t, d2.m = 3;
  B *objects[3] = {&d0, &d1, &d2};
  c += objects[(t + a) % 3]->g(51);
  if (u % 2 == 0)
    a += objects[0]->g(c ^ u);
  __syncthreads();
  o[t] = a + 5 * c;
}

__global__ void difference(int one) {
  std::array<int, 4> a{4, one, 3, 2}, b;
  HOLDS(a[one] == 1);
  const int *end = a.begin() + 3 + one;
  __builtin_memcpy(b.begin(), a.begin(), (end - a.begin()) * sizeof(int));
  HOLDS(b[3] == 2);
}

// The workaround must not lead to the fault of emulated-sub-groups.cl.
__global__ void reduce(int *sum) {
  __shared__ int sums[256];
  int own, self = threadIdx.x;
  [[maybe_unused]] volatile size_t address = size_t(&own);
  sums[self] = self;
  __syncthreads();
  for (int by = blockDim.x / 2; by > warpSize; by /= 2) {
    if (self < by)
      sums[self] += sums[self + by];
    __syncthreads();
  }
  int part = __reduce_add_sync(~0ULL, sums[self]);
  if (self < 2 * warpSize && self % warpSize == 0)
    atomicAdd(sum, part);
}

int main() {
  unsigned *out = allocate<unsigned>(512);
  bases<<<1, 64>>>(out);
  difference<<<1, 1>>>(1);
  int *sum = allocate<int>(1);
  reduce<<<1, 256>>>(sum);
  waitForKernels();
  EXPECT(*sum == 32640);
  EXPECT(out[0] == 313 && out[1] == 319 && out[2] == 337);
  return verdict();
}
