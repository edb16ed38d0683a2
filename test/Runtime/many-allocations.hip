// Many allocations share few of the driver's, and are still each their own.
//
// RUN: %compile %s -o %t && %t
// RUN: %if opencl %{ %coarse LESSER_TRACE=1 %t 2>&1 | FileCheck %s %}
// CHECK: layer: {{[0-9][0-9]|1[0-9][0-9]}} allocations are announced
// RUN: %if both %{ %discrete DISCRETE_TRACE=1 %t 2>&1 | grep 'allocation on the device' | count 1 %}

#include "check.h"
#include <vector>

__host__ __device__ int lengthOf(int Index) { return 4 + Index % 3 * 500; }

__global__ void fill(int **Arrays) {
  for (int I = 0; I < lengthOf(blockIdx.x); ++I)
    Arrays[blockIdx.x][I] = blockIdx.x;
}

int main() {
  constexpr int Count = 2000;
  std::vector<int *> Arrays(Count);
  for (int I = 0; I < Count; ++I)
    OK(hipMalloc(&Arrays[I], lengthOf(I) * sizeof(int)));
  // Slots are used again.
  for (int I = 0; I < Count; I += 2)
    OK(hipFree(Arrays[I]));
  for (int I = 0; I < Count; I += 2)
    OK(hipMalloc(&Arrays[I], lengthOf(I) * sizeof(int)));

  int **Table = allocate<int *>(Count);
  OK(hipMemcpyHtoD(Table, Arrays.data(), Count * sizeof(int *)));
  fill<<<Count, 1>>>(Table);
  for (int I = 0; I < Count; ++I)
    EXPECT(uintptr_t(Arrays[I]) % 256 == 0 && fetch(Arrays[I]) == I &&
           fetch(Arrays[I] + lengthOf(I) - 1) == I);

  // Rows, within a slab, between slabs, and to the host.
  int *Last = Arrays[1998], Rows[2];
  OK(hipMemcpy2D(Last, 8, Arrays[1992], 8, 4, 2, hipMemcpyDeviceToDevice));
  OK(hipMemcpy2D(Last + 1, 8, Arrays[1999], 8, 4, 2, hipMemcpyDeviceToDevice));
  OK(hipMemcpy2D(Rows, 4, Last, 12, 4, 2, hipMemcpyDeviceToHost));
  EXPECT(Rows[0] == 1992 && Rows[1] == 1999);
  FAILS(hipMemset(Last, 0, 17), hipErrorInvalidValue);

  for (int *Array : Arrays)
    OK(hipFree(Array));
  FAILS(hipFree(Last), hipErrorInvalidValue);
}
