// A tiled product of matrices, in two precisions.
#include "common.h"

constexpr int Tile = 16;

template <typename T> __global__ void multiply(const T *a, const T *b, T *c, int n) {
  __shared__ T left[Tile][Tile], right[Tile][Tile];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * Tile + y, column = blockIdx.x * Tile + x;
  T sum = 0;
  for (int start = 0; start < n; start += Tile) {
    left[y][x] = a[row * n + start + x];
    right[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < Tile; ++k)
      sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

template <typename T> int run(int n, double tolerance) {
  std::vector<T> a = noise<T>(n * n, 1), b = noise<T>(n * n, 1), wanted(n * n);
  OnDevice<T> da(a), db(b), dc(a.size());
  timed("product of " + std::to_string(n), [&] {
    multiply<<<dim3(n / Tile, n / Tile), dim3(Tile, Tile)>>>(da.Data, db.Data, dc.Data, n);
  });
  for (int i = 0; i < n; ++i)
    for (int k = 0; k < n; ++k)
      for (int j = 0; j < n; ++j)
        wanted[i * n + j] += a[i * n + k] * b[k * n + j];
  return verdict(dc.fetch(), wanted, tolerance);
}

int main(int count, char **words) {
  int n = Tile * (count > 1 ? std::stoi(words[1]) : 4);
  return run<float>(n, 1e-4) | run<double>(n, 1e-12);
}
