// Prices options by Black and Scholes, on several streams.
#include "common.h"
#include <memory>

template <typename T> __host__ __device__ T price(T spot, T strike, T years) {
  const T rate = 0.02, volatility = 0.3, spread = volatility * std::sqrt(years);
  T first = (std::log(spot / strike) + (rate + volatility * volatility / 2) * years) / spread;
  auto normal = [](T x) { return std::erfc(x * T(-0.7071067811865476)) / 2; };
  return spot * normal(first) - strike * std::exp(-rate * years) * normal(first - spread);
}

template <typename T> __global__ void priceAll(const T *terms, T *prices) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  prices[i] = price(terms[3 * i] + 5, terms[3 * i + 1] + 5, terms[3 * i + 2] / 10 + 1);
}

template <typename T> int run(double tolerance) {
  constexpr int Streams = 4, Each = 1024;
  std::vector<T> terms = noise<T>(3 * Streams * Each, 50), wanted;
  OnDevice<T> dterms(terms), prices(Streams * Each);
  std::vector<std::shared_ptr<std::remove_pointer_t<hipStream_t>>> streams;
  timed("options", [&] {
    for (int s = 0; s < Streams; ++s) {
      hipStream_t stream;
      check(hipStreamCreate(&stream));
      streams.emplace_back(stream, hipStreamDestroy);
      priceAll<<<Each / 64, 64, 0, stream>>>(dterms.Data + 3 * s * Each, prices.Data + s * Each);
    }
  });
  for (size_t i = 0; i < terms.size(); i += 3)
    wanted.push_back(price(terms[i] + 5, terms[i + 1] + 5, terms[i + 2] / 10 + 1));
  return verdict(prices.fetch(), wanted, tolerance);
}

int main() { return run<float>(1e-4) | run<double>(1e-11); }
