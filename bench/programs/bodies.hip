// Bodies under each other's gravity.
#include "common.h"
#include <cstring>

struct Body {
  float x, y, z, mass, vx, vy, vz;
};

__host__ __device__ Body advance(const Body *all, int n, int i, float time) {
  Body own = all[i];
  for (int j = 0; j < n; ++j) {
    float dx = all[j].x - own.x, dy = all[j].y - own.y, dz = all[j].z - own.z;
    float square = dx * dx + dy * dy + dz * dz + 0.1f, pull = time * all[j].mass / (square * sqrtf(square));
    own.vx += pull * dx, own.vy += pull * dy, own.vz += pull * dz;
  }
  own.x += time * own.vx, own.y += time * own.vy, own.z += time * own.vz;
  return own;
}

__global__ void step(const Body *from, Body *to, int n, float time) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    to[i] = advance(from, n, i, time);
}

std::vector<float> flattened(const std::vector<Body> &bodies) {
  std::vector<float> values;
  for (const Body &b : bodies)
    values.insert(values.end(), {b.x, b.y, b.z, b.vx, b.vy, b.vz});
  return values;
}

int main() {
  constexpr int N = 500, Steps = 4;
  std::vector<Body> bodies(N), next(N);
  std::memcpy(bodies.data(), noise<float>(7 * N, 1).data(), N * sizeof(Body));
  OnDevice<Body> even(bodies), odd(N);
  timed("bodies", [&] {
    for (int s = 0; s < Steps; ++s)
      step<<<(N + 63) / 64, 64>>>((s % 2 ? odd : even).Data, (s % 2 ? even : odd).Data, N, 1e-3f);
  });
  for (int s = 0; s < Steps; ++s, bodies.swap(next))
    for (int i = 0; i < N; ++i)
      next[i] = advance(bodies.data(), N, i, 1e-3f);
  return verdict(flattened(even.fetch()), flattened(bodies), 1e-3);
}
