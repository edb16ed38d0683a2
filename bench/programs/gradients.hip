// Solves Poisson's equation by conjugate gradients, with lambdas for kernels.
#include "common.h"

constexpr int N = 256, Block = 128;

template <typename F> __global__ void forEach(F f) { f(blockIdx.x * Block + threadIdx.x); }

__global__ void dotKernel(const double *a, const double *b, double *total) {
  __shared__ double sums[Block];
  int own = threadIdx.x;
  sums[own] = a[blockIdx.x * Block + own] * b[blockIdx.x * Block + own];
  for (int half = Block / 2; half; half /= 2) {
    __syncthreads();
    if (own < half)
      sums[own] += sums[own + half];
  }
  if (own == 0)
    atomicAdd(total, sums[0]);
}

double dot(const double *a, const double *b) {
  OnDevice<double> total(1);
  dotKernel<<<N / Block, Block>>>(a, b, total.Data);
  return total.fetch()[0];
}

__host__ __device__ double laplace(const double *v, int i) {
  return 2.1 * v[i] - (i ? v[i - 1] : 0) - (i + 1 < N ? v[i + 1] : 0);
}

void solve(double *x, double *r, double *p, double *q) {
  for (double square = dot(r, r); square > 1e-22;) {
    forEach<<<N / Block, Block>>>([=] __device__(int i) { q[i] = laplace(p, i); });
    double alpha = square / dot(p, q);
    forEach<<<N / Block, Block>>>([=] __device__(int i) { x[i] += alpha * p[i], r[i] -= alpha * q[i]; });
    double next = dot(r, r), beta = next / std::exchange(square, next);
    forEach<<<N / Block, Block>>>([=] __device__(int i) { p[i] = r[i] + beta * p[i]; });
  }
}

int main() {
  std::vector<double> wanted = noise<double>(N, 1), b(N);
  for (int i = 0; i < N; ++i)
    b[i] = laplace(wanted.data(), i);
  OnDevice<double> x(N), r(b), p(b), q(N);
  timed("gradients", [&] { solve(x.Data, r.Data, p.Data, q.Data); });
  return verdict(x.fetch(), wanted, 1e-8);
}
