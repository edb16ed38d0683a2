// Blurs an image with weights in constant memory, and may save it.
#include "common.h"
#include <array>
#include <fstream>

constexpr int Radius = 3, Taps = 2 * Radius + 1, Width = 96, Height = 64;
__constant__ float Weights[Taps];

__host__ __device__ float filter(const float *in, const float *weights, int x, int y, bool across) {
  float sum = 0;
  for (int d = -Radius; d <= Radius; ++d) {
    int u = across ? x + d : x, v = across ? y : y + d;
    if (u >= 0 && u < Width && v >= 0 && v < Height)
      sum += weights[d + Radius] * in[v * Width + u];
  }
  return sum;
}

template <bool Across> __global__ void blur(const float *in, float *out) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  out[y * Width + x] = filter(in, Weights, x, y, Across);
}

int main(int count, char **words) {
  std::array<float, Taps> weights;
  for (int d = -Radius; d <= Radius; ++d)
    weights[d + Radius] = std::exp(-0.5f * d * d) / 2.5066f;
  check(hipMemcpyToSymbol(HIP_SYMBOL(Weights), weights.data(), sizeof weights));
  std::vector<float> image = noise<float>(Width * Height, 255), other(image.size());
  OnDevice<float> first(image), second(image.size());
  timed("blur", [&] {
    dim3 grid(Width / 16, Height / 16), block(16, 16);
    blur<true><<<grid, block>>>(first.Data, second.Data);
    blur<false><<<grid, block>>>(second.Data, first.Data);
  });
  for (bool across : {true, false}) {
    for (int i = 0; i < Width * Height; ++i)
      other[i] = filter(image.data(), weights.data(), i % Width, i / Width, across);
    image.swap(other);
  }
  if (count > 1) {
    std::ofstream file(words[1]);
    file << "P2 " << Width << ' ' << Height << " 255\n";
    for (float value : image)
      file << int(value) << '\n';
  }
  return verdict(first.fetch(), image, 1e-5);
}
