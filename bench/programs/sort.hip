// A bitonic sort, with the order as a template's argument.
#include "common.h"

struct Rising {
  __host__ __device__ bool operator()(float a, float b) const { return a < b; }
};
struct ByFraction {
  __host__ __device__ bool operator()(float a, float b) const {
    float x = a - floorf(a), y = b - floorf(b);
    return x != y ? x < y : a < b;
  }
};

template <typename Order> __global__ void exchange(float *keys, unsigned run, unsigned step, Order before) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, partner = i ^ step;
  if (partner < i)
    return;
  float a = keys[i], b = keys[partner];
  if (i & run ? before(a, b) : before(b, a))
    keys[i] = b, keys[partner] = a;
}

template <typename Order> int run(const char *name, unsigned n) {
  std::vector<float> keys = noise<float>(n, 1000);
  OnDevice<float> device(keys);
  timed(name, [&] {
    for (unsigned run = 2; run <= n; run *= 2)
      for (unsigned step = run / 2; step; step /= 2)
        exchange<<<n / 128, 128>>>(device.Data, run, step, Order());
  });
  std::sort(keys.begin(), keys.end(), Order());
  return verdict(device.fetch(), keys);
}

int main() { return run<Rising>("rising", 4096) | run<ByFraction>("by fraction", 1024); }
