// A device that lacks what a module needs is named, with the need.
//
// REQUIRES: opencl
// RUN: rm -rf %t && mkdir %t && cd %t && %compile %s -o app
// RUN: %fails %layer LESSER_HIDE="order_seq_cst extended_atomics" ./app 1 | FileCheck %s
// CHECK: hipErrorNoBinaryForGpu: the device code needs a 64-bit atomic minimum, maximum or bitwise operation (cl_khr_int64_extended_atomics), a fence that is sequentially consistent (__opencl_c_atomic_order_seq_cst), which '{{.+}}' lacks

// Without the scope of the system, nothing is shared atomically, and the device's does as well.
// RUN: %layer LESSER_BUILDS=1 ./app 1 && spirv-dis built-1.spv | grep 'OpMemoryBarrier %%uint_0 '
// RUN: %layer LESSER_BUILDS=1 LESSER_HIDE=scope_all_devices ./app 0 && spirv-val built-1.spv
// RUN: spirv-dis built-1.spv | FileCheck %s --check-prefix=NARROW --implicit-check-not=OpAtomic --implicit-check-not=OpMemoryBarrier
// NARROW: OpAtomicUMin %ulong %{{[^ ]+}} %uint_1{{[ _]}}
// NARROW: OpMemoryBarrier %uint_1{{[ _]}}

// RUN: %if pocl %{ %layer POCL_DEVICES="pthread pthread" LESSER_FIRST=1 LESSER_SVM=0xe ./app 1 2>&1 | FileCheck %s --check-prefix=PASSED %}
// PASSED: gpucc: the first device that can run HIP is '{{.+}}':
// PASSED-NEXT: '{{.+}}' lacks shared virtual memory (SVM)

#include "check.h"

__global__ void lower(unsigned long long *Least) {
  atomicMin_system(Least, 3ULL + threadIdx.x);
  __threadfence_system();
}

int main(int, char **Arguments) {
  auto *Least = allocate<unsigned long long>();
  OK(hipMemset(Least, 1, sizeof *Least));
  lower<<<1, 4>>>(Least);
  OK(hipGetLastError());
  EXPECT(fetch(Least) == 3);
  hipDeviceProp_t P;
  OK(hipGetDeviceProperties(&P, 0));
  EXPECT(P.hostNativeAtomicSupported == atoi(Arguments[1]));
}
