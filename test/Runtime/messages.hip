// printf, assert and abort in kernels.
//
// RUN: %compile -Wno-format %s -o %t
// RUN: %t 2>&1 | %exact %s
// RUN: %if opencl %{ %coarse %t 2>&1 | %exact %s %}
// RUN: %if both %{ %discrete %t 2>&1 | %exact %s %}
// RUN: %t device > %t.device && %t host > %t.host && diff %t.host %t.device

#include "check.h"
#include <assert.h>
#include <semaphore.h>
#include <string.h>

__host__ __device__ void formats() {
  printf("%d %i %u %x %#X %o %c %%\n", -1, 2, -3, 255, 255, 8, 'x');
  printf("%hhd %hhu %hd %ld %lld %llu %zu %td %jd\n", 511, 511, 131071, -(1L << 40), -(1LL << 62),
         ~0ULL, sizeof(long), ptrdiff_t(-5), intmax_t(1) << 50);
  printf("%f %.0f %10.3e %-10g| %G %a %lf %+08.2f\n", 0.1f, 2.5, 1e300, 1e-5, 1e20, 1.5,
         -__builtin_inf(), 3.14159);
  printf("[%*d] [%*d] [%.*f] [%.*f] [%0*.*f]\n", 5, 1, -5, 2, 2, 0.125, -1, 0.125, 7, 1, 2.25);
  printf("[%s] [%s] [%10s] [%-10.3s] [%.*s] %d\n", "", "12345678", "right", "truncated", 2, "abc", 7);
  printf("%p %p %300d|\n", (void *)0x1234, (void *)nullptr, 1);
  printf("no newline");
}

__global__ void printFormats() { formats(); }

__global__ void say(int Value) {
  assert(Value != -1);
  if (Value == -2)
    abort();
  printf("value %d\n", Value);
}

static void note(const char *Text) {
  puts(Text);
  fflush(stdout);
}

static void outputComesWithItsSynchronisation() {
  hipEvent_t Event;
  OK(hipEventCreate(&Event));
  static sem_t Gate;
  sem_init(&Gate, 0, 0);
  say<<<1, 1>>>(1);
  OK(hipLaunchHostFunc(nullptr, [](void *) { note("callback"); }, nullptr));
  say<<<1, 1>>>(2);
  OK(hipEventRecord(Event));
  OK(hipLaunchHostFunc(nullptr, [](void *) { sem_wait(&Gate); }, nullptr));
  say<<<1, 1>>>(3);
  OK(hipEventSynchronize(Event));
  note("event");
  sem_post(&Gate);
  while (hipStreamQuery(nullptr) == hipErrorNotReady)
    ;
  note("query");
  //      CHECK: value 1
  // CHECK-NEXT: callback
  // CHECK-NEXT: value 2
  // CHECK-NEXT: event
  // CHECK-NEXT: value 3
  // CHECK-NEXT: query

  // These are more launches than there are buffers.
  for (int I = 0; I < 100; ++I)
    say<<<1, 1>>>(4 + I / 50);
  OK(hipDeviceSynchronize());
  // CHECK-COUNT-50: value 4
  // CHECK-COUNT-50: value 5
}

static void lossesAreReported() {
  // Each record takes 32 bytes.
  OK(hipDeviceSetLimit(hipLimitPrintfFifoSize, 64));
  say<<<5, 1>>>(6);
  OK(hipDeviceReset());
  // CHECK-NEXT: value 6
  // CHECK-NEXT: value 6
  // CHECK-NEXT: gpucc: 3 messages of 'say' did not fit in 64 bytes; raise hipLimitPrintfFifoSize
}

static void failuresStayUntilReset() {
  int *Memory = allocate<int>(), Value;
  say<<<1, 1>>>(-1);
  OK(hipGetLastError());
  FAILS(hipDeviceSynchronize(), hipErrorAssert);
  // CHECK-NEXT: {{.*}}messages.hip:29: {{.*}}Value != -1{{.*}}
  // CHECK-NEXT: gpucc: kernel 'say' failed an assertion
  FAILS(hipMemcpyDtoH(&Value, Memory, sizeof Value), hipErrorAssert);
  LAUNCH_FAILS(hipErrorAssert, say<<<1, 1>>>(7));
  OK(hipStreamAddCallback(nullptr, [](hipStream_t, hipError_t Code, void *) {
    note(hipGetErrorName(Code));
  }, nullptr, 0));
  // CHECK-NEXT: hipErrorAssert
  OK(hipDeviceReset());

  say<<<1, 1>>>(-2);
  FAILS(hipStreamSynchronize(nullptr), hipErrorLaunchFailure);
  // CHECK-NEXT: gpucc: kernel 'say' aborted
  OK(hipDeviceReset());
}

int main(int Count, char **Arguments) {
  if (Count > 1) {
    strcmp(Arguments[1], "host") ? printFormats<<<1, 1>>>() : formats();
    return 0;
  }
  outputComesWithItsSynchronisation();
  lossesAreReported();
  failuresStayUntilReset();
  say<<<1, 1>>>(8);
  // CHECK-NEXT: value 8
}
