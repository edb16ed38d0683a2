// Counts the letters of a text, in shared memory first.
#include "common.h"
#include <iomanip>
#include <map>
#include <sstream>

constexpr int Bins = 256;

__global__ void count(const unsigned char *text, size_t size, unsigned *bins) {
  __shared__ unsigned own[Bins];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (size_t i = blockIdx.x * Bins + threadIdx.x; i < size; i += gridDim.x * Bins)
    atomicAdd(&own[text[i]], 1);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

int main() {
  std::ostringstream numbers;
  for (double x : noise<double>(5000, 1e6))
    numbers << std::scientific << std::setprecision(9) << x << ' ';
  std::string text = numbers.str();
  OnDevice<unsigned char> letters(std::vector<unsigned char>(text.begin(), text.end()));
  OnDevice<unsigned> bins(Bins);
  timed("histogram", [&] { count<<<16, Bins>>>(letters.Data, letters.Size, bins.Data); });

  std::map<char, unsigned> seen;
  for (char letter : text)
    ++seen[letter];
  std::vector<unsigned> wanted(Bins);
  for (auto [letter, times] : seen) {
    std::cout << letter << std::setw(8) << times << '\n';
    wanted[letter] = times;
  }
  return verdict(bins.fetch(), wanted);
}
