// A fast Fourier transform in shared memory, beside the slow one.
#include "common.h"
#include <complex>

constexpr int Bits = 8, N = 1 << Bits, Rows = 4;

__global__ void transform(float2 *rows) {
  __shared__ float2 values[N];
  float2 *row = rows + blockIdx.x * N;
  int own = threadIdx.x;
  for (int i : {own, own + N / 2})
    values[__brev(i) >> (32 - Bits)] = row[i];
  for (int span = 1; span < N; span *= 2) {
    __syncthreads();
    int place = own % span, low = 2 * (own - place) + place;
    float sine, cosine;
    sincosf(-float(M_PI) * place / span, &sine, &cosine);
    float2 a = values[low], b = values[low + span];
    float2 turned = make_float2(b.x * cosine - b.y * sine, b.x * sine + b.y * cosine);
    values[low] = a + turned;
    values[low + span] = a - turned;
  }
  __syncthreads();
  for (int i : {own, own + N / 2})
    row[i] = values[i];
}

int main() {
  std::vector<float> signal = noise<float>(2 * Rows * N, 1), wanted;
  OnDevice<float> device(signal);
  timed("transform", [&] { transform<<<Rows, N / 2>>>(reinterpret_cast<float2 *>(device.Data)); });
  for (int row = 0; row < Rows; ++row)
    for (int k = 0; k < N; ++k) {
      std::complex<double> sum;
      for (int i = 0; i < N; ++i) {
        const float *at = &signal[2 * (row * N + i)];
        sum += std::complex<double>(at[0], at[1]) * std::polar(1.0, -2 * M_PI * i * k / N);
      }
      wanted.insert(wanted.end(), {float(sum.real()), float(sum.imag())});
    }
  return verdict(device.fetch(), wanted, 1e-3);
}
