// Algorithms of rocPRIM beside the C++ library's, on enough values for several blocks.

#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <rocprim/rocprim.hpp>
#include <vector>

using Values = std::vector<int>;
constexpr size_t Count = 20011;

static void require(bool holds, const char *what) {
  if (!holds)
    exit(printf("wrong: %s\n", what));
}

template <class T> static T *onDevice(size_t count) {
  T *memory = nullptr;
  require(!hipMalloc(&memory, count * sizeof(T)), "hipMalloc");
  return memory;
}

/// The first call asks how much storage the second needs.
template <class Algorithm> static Values resultOf(size_t count, Algorithm run) {
  int *out = onDevice<int>(Count);
  size_t bytes = 0;
  require(!run(nullptr, bytes, out) && !run(onDevice<char>(bytes), bytes, out), "the algorithm's status");
  Values result(count);
  require(!hipMemcpy(result.data(), out, count * sizeof(int), hipMemcpyDeviceToHost), "hipMemcpy");
  return result;
}

int main() {
  Values values(Count), right;
  std::generate(values.begin(), values.end(), [next = std::mt19937()]() mutable { return int(next() % 50000) - 25000; });
  int *in = onDevice<int>(Count);
  require(!hipMemcpy(in, values.data(), Count * sizeof(int), hipMemcpyHostToDevice), "hipMemcpy");

#if defined(REDUCE)
  right = {std::accumulate(values.begin(), values.end(), 5)};
  auto run = [&](void *storage, size_t &bytes, int *out) { return rocprim::reduce(storage, bytes, in, out, 5, Count); };
#elif defined(SCAN)
  std::partial_sum(values.begin(), values.end(), std::back_inserter(right));
  auto run = [&](void *storage, size_t &bytes, int *out) {
    return rocprim::inclusive_scan(storage, bytes, in, out, Count, rocprim::plus<int>());
  };
#elif defined(SORT)
  right = values;
  std::sort(right.begin(), right.end());
  auto run = [&](void *storage, size_t &bytes, int *out) {
    return rocprim::radix_sort_keys(storage, bytes, in, out, Count);
  };
#elif defined(SELECT)
  auto isChosen = [] __host__ __device__(int value) { return value % 3 == 1; };
  std::copy_if(values.begin(), values.end(), std::back_inserter(right), isChosen);
  auto run = [&](void *storage, size_t &bytes, int *out) {
    return rocprim::select(storage, bytes, in, out, onDevice<unsigned>(1), Count, isChosen);
  };
#endif
  require(resultOf(right.size(), run) == right, "the values");
  puts("passed");
}
