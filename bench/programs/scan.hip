// Prefix sums of any length, by blocks and then by their totals.
#include "common.h"
#include <numeric>

constexpr unsigned Block = 256;

__global__ void scanBlocks(unsigned *values, unsigned *totals, unsigned n) {
  __shared__ unsigned sums[Block];
  unsigned own = threadIdx.x, i = blockIdx.x * Block + own;
  sums[own] = i < n ? values[i] : 0;
  for (unsigned step = 1; step < Block; step *= 2) {
    __syncthreads();
    unsigned before = own >= step ? sums[own - step] : 0;
    __syncthreads();
    sums[own] += before;
  }
  if (i < n)
    values[i] = sums[own];
  if (own == Block - 1)
    totals[blockIdx.x] = sums[own];
}

__global__ void addTotals(unsigned *values, const unsigned *totals, unsigned n) {
  if (unsigned i = (blockIdx.x + 1) * Block + threadIdx.x; i < n)
    values[i] += totals[blockIdx.x];
}

void scan(OnDevice<unsigned> &values) {
  unsigned blocks = (values.Size + Block - 1) / Block;
  OnDevice<unsigned> totals(blocks);
  scanBlocks<<<blocks, Block>>>(values.Data, totals.Data, values.Size);
  if (blocks == 1)
    return;
  scan(totals);
  addTotals<<<blocks - 1, Block>>>(values.Data, totals.Data, values.Size);
}

int main() {
  std::vector<unsigned> values = noise<unsigned>(100000, 100);
  OnDevice<unsigned> device(values);
  timed("scan", [&] { scan(device); });
  std::partial_sum(values.begin(), values.end(), values.begin());
  return verdict(device.fetch(), values);
}
