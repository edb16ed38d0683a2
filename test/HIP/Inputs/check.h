// What the self-checking programs share. Each prints "passed" if it does.
#pragma once
#include <hip/hip_runtime.h>

static int Failures = 0;

#define EXPECT(...)                                                            \
  ((__VA_ARGS__) ? 0 : (++Failures, printf("%s:%d: not %s\n", __FILE__, __LINE__, #__VA_ARGS__)))
#define OK(call) EXPECT((call) == hipSuccess)

// In a kernel, this leaves the line of a condition that is false.
static __device__ int FailedLine;
#define HOLDS(...) ((__VA_ARGS__) ? 0 : atomicMax(&FailedLine, __LINE__))

template <class T> T *allocate(size_t count) {
  T *memory = nullptr;
  OK(hipMallocManaged(&memory, count * sizeof(T)));
  memset(static_cast<void *>(memory), 0, count * sizeof(T));
  return memory;
}

/// Keeps a value from the optimiser, so that the device computes with it.
template <class T> __device__ T hide(T value) {
  volatile T copy = value;
  return copy;
}

static void waitForKernels() {
  OK(hipGetLastError());
  OK(hipDeviceSynchronize());
  int line = 0, zero = 0;
  OK(hipMemcpyFromSymbol(&line, FailedLine, sizeof line));
  OK(hipMemcpyToSymbol(FailedLine, &zero, sizeof zero));
  if (line)
    ++Failures, printf("the condition on line %d is false in a kernel\n", line);
}

static int verdict() {
  waitForKernels();
  puts(Failures ? "FAILED" : "passed");
  return Failures != 0;
}
