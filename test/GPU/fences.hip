// Intel's GPU compiler emits a fence for each kind of memory that has to be kept in order.

// REQUIRES: ocloc
// RUN: gpucc --cuda-device-only %s -o %t.spv
// RUN: %ocloc dg2 %t.spv | FileCheck %s

#include <hip/hip_runtime.h>

// CHECK-LABEL: kernel fence:
// CHECK: scattering write
// CHECK: fence.ugm.evict
// CHECK: atomic int32 store
extern "C" __global__ void fence(int *data, int *flag) {
  *data = 1;
  __atomic_thread_fence(__ATOMIC_RELEASE);
  __hip_atomic_store(flag, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

// CHECK-LABEL: kernel flagInShared:
// CHECK: scattering write
// CHECK: fence.ugm
// CHECK: atomic int32
extern "C" __global__ void flagInShared(int *data) {
  __shared__ int flag;
  *data = 1;
  data[1] = __hip_atomic_exchange(&flag, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_WORKGROUP);
}
