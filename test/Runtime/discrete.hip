// The rules for SVM that a discrete GPU's driver holds to, and a CPU's does not.
//
// REQUIRES: opencl
// RUN: %compile %s -o %t
// RUN: %coarse LESSER_TRACE=1 %t lists 2>&1 | %exact %s
// RUN: %layer LESSER_TRACE=1 %t lists 2>&1 | %exact %s
// RUN: %coarse LESSER_PICKY=1 %t lists
// RUN: %coarse %t frees
// RUN: %coarse %t releases

#include "check.h"
#include <atomic>
#include <string>
#include <thread>

__global__ void follow(int **Pointer) {
  if (Pointer)
    ++**Pointer;
}

static int **pointerTo(int *Value) {
  int **Pointer = allocate<int *>();
  OK(hipMemcpyHtoD(Pointer, &Value, sizeof Value));
  return Pointer;
}

static void lists() {
  int *Value = allocate<int>(), **Pointer = pointerTo(Value);
  // CHECK: layer: 2 allocations are announced
  follow<<<1, 1>>>(Pointer);
  EXPECT(fetch(Value) == 1);
  OK(hipFree(Value));
  OK(hipFree(Pointer));
  // CHECK-NEXT: layer: 0 allocations are announced
  follow<<<1, 1>>>(nullptr);
}

/// Holds a stream up for as long as it exists.
struct Hold {
  Hold() {
    OK(hipStreamCreateWithFlags(&Stream, hipStreamNonBlocking));
    auto Wait = [](void *Flag) {
      while (!*static_cast<std::atomic<bool> *>(Flag))
        std::this_thread::yield();
    };
    OK(hipLaunchHostFunc(Stream, Wait, &IsOver));
  }
  ~Hold() {
    IsOver = true;
    OK(hipStreamSynchronize(Stream));
  }

  hipStream_t Stream;
  std::atomic<bool> IsOver = false;
};

// A launch has been told of memory that another stream frees.
static void frees() {
  int *Value = allocate<int>(), **Pointer = pointerTo(Value), *Other = allocate<int>();
  {
    Hold Held;
    follow<<<1, 1, 0, Held.Stream>>>(Pointer);
    OK(hipFreeAsync(Other, nullptr));
    OK(hipStreamSynchronize(nullptr));
  }
  EXPECT(fetch(Value) == 1);
}

static void releases() {
  int *Rows = allocate<int>(4), Column[] = {5, 6};
  Hold Held;
  OK(hipMemcpy2D(Rows, 8, Column, 4, 4, 2, hipMemcpyHostToDevice));
  EXPECT(fetch(Rows + 2) == 6);
  hipStream_t Brief;
  OK(hipStreamCreateWithFlags(&Brief, hipStreamNonBlocking));
  OK(hipFreeAsync(Rows, Brief));
  OK(hipStreamSynchronize(Brief));
  OK(hipStreamDestroy(Brief));
}

int main(int, char **Arguments) {
  std::string Part = Arguments[1];
  (Part == "lists" ? lists : Part == "frees" ? frees : releases)();
  OK(hipDeviceSynchronize());
}
