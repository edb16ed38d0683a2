// A breadth-first search of a sparse graph, one level to a launch.
#include "common.h"
#include <queue>

__global__ void widen(const int *starts, const int *ends, int *levels, int n, int level, int *grew) {
  int node = blockIdx.x * blockDim.x + threadIdx.x;
  if (node >= n || levels[node] != level)
    return;
  for (int edge = starts[node]; edge < starts[node + 1]; ++edge)
    if (atomicCAS(&levels[ends[edge]], -1, level + 1) == -1)
      atomicAdd(grew, 1);
}

int main() {
  constexpr int N = 3000;
  std::vector<int> starts = {0}, ends, levels(N, -1);
  for (int degree : noise<int>(N, 6)) {
    for (int other : noise<int>(degree + 1, N))
      ends.push_back(other);
    starts.push_back(ends.size());
  }
  levels[0] = 0;
  OnDevice<int> dstarts(starts), dends(ends), dlevels(levels);
  timed("search", [&] {
    for (int level = 0, grew = 1; grew; ++level) {
      OnDevice<int> counter(1);
      widen<<<(N + 127) / 128, 128>>>(dstarts.Data, dends.Data, dlevels.Data, N, level, counter.Data);
      grew = counter.fetch()[0];
    }
  });
  std::queue<int> waiting({0});
  for (; !waiting.empty(); waiting.pop())
    for (int node = waiting.front(), edge = starts[node]; edge < starts[node + 1]; ++edge)
      if (levels[ends[edge]] < 0) {
        levels[ends[edge]] = levels[node] + 1;
        waiting.push(ends[edge]);
      }
  return verdict(dlevels.fetch(), levels);
}
