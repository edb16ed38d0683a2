// A copy from pageable memory sees what earlier work has written there, and
// nothing that the program writes after the call.
//
// RUN: %compile %s -o %t && %t
// RUN: %if opencl %{ %coarse %t %}
// RUN: %if both %{ %discrete %t %}

#include "check.h"
#include <functional>
#include <unistd.h>

__device__ int Variable[2];
__global__ void set(int *Where, int Value) { Where[0] = Where[1] = Value; }

static int Source[2];
static hipStream_t Stream, Other;

/// Slowly, so that a copy which does not wait is first.
static void writeOn(hipStream_t Writer) {
  OK(hipLaunchHostFunc(Writer, [](void *) {
    usleep(10000);
    Source[0] = Source[1] = 2;
  }, nullptr));
}

static void expectOrder(int *Result, const std::function<hipError_t()> &Copy,
                        const std::function<void()> &Write = [] { writeOn(Stream); }) {
  OK(hipMemcpy(Result, Source, sizeof Source, hipMemcpyDefault));
  Source[0] = Source[1] = 1;
  Write();
  OK(Copy());
  Source[0] = Source[1] = 3;
  OK(hipDeviceSynchronize());
  int Got[2];
  OK(hipMemcpy(Got, Result, sizeof Got, hipMemcpyDefault));
  EXPECT(Got[0] == 2 && Got[1] == 2 && Source[0] == 3);
}

int main() {
  int *Device = allocate<int>(2), *Pinned, *InVariable, Pageable[2];
  OK(hipStreamCreate(&Stream));
  OK(hipStreamCreateWithFlags(&Other, hipStreamNonBlocking));
  OK(hipHostMalloc(&Pinned, sizeof Source));
  OK(hipGetSymbolAddress((void **)&InVariable, Variable));

  for (int *To : {Device, Pinned, Pageable})
    expectOrder(To, [&] { return hipMemcpyAsync(To, Source, 8, hipMemcpyDefault, Stream); });
  expectOrder(Device, [&] { return hipMemcpy2DAsync(Device, 4, Source, 4, 4, 2, hipMemcpyHostToDevice, Stream); });
  expectOrder(Device, [&] {
    hipMemcpy3DParms P = {};
    P.srcPtr = make_hipPitchedPtr(Source, 4, 4, 1);
    P.dstPtr = make_hipPitchedPtr(Device, 4, 4, 1);
    P.extent = {4, 1, 2};
    P.kind = hipMemcpyHostToDevice;
    return hipMemcpy3DAsync(&P, Stream);
  });
  expectOrder(InVariable, [&] { return hipMemcpyToSymbolAsync(Variable, Source, 8, 0, hipMemcpyHostToDevice, Stream); });

  auto Copy = [&] { return hipMemcpyHtoDAsync(Device, Source, 8, Stream); };
  expectOrder(Device, Copy);
  expectOrder(Device, Copy, [] { writeOn(nullptr); });
  expectOrder(Device, Copy, [] {
    hipEvent_t Written;
    OK(hipEventCreate(&Written));
    writeOn(Other);
    OK(hipEventRecord(Written, Other));
    OK(hipStreamWaitEvent(Stream, Written, 0));
    OK(hipEventDestroy(Written));
  });
  // With nothing to wait for, the source is still free after the call.
  expectOrder(Device, Copy, [] { Source[0] = Source[1] = 2; });

  hipDeviceProp_t Properties;
  OK(hipGetDeviceProperties(&Properties, 0));
  if (Properties.pageableMemoryAccess)
    expectOrder(Device, Copy, [] { set<<<1, 1, 0, Stream>>>(Source, 2); });
}
