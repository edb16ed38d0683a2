// A failed check prints its line and ends the program.

#ifndef CHECK_H
#define CHECK_H

#include <hip/hip_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(Condition) expect((Condition), #Condition, __LINE__)
#define GIVES(Call, Code) gives((Call), (Code), #Call, __LINE__)
#define OK(Call) GIVES(Call, hipSuccess)
/// Also checks that the code has become the thread's last error, and clears it.
#define FAILS(Call, Code) (GIVES(Call, Code), GIVES(hipGetLastError(), Code))
#define LAUNCH_FAILS(Code, ...) (__VA_ARGS__, GIVES(hipGetLastError(), Code))

inline void expect(bool Holds, const char *Text, int Line) {
  if (Holds)
    return;
  fprintf(stderr, "line %d: not true: %s\n", Line, Text);
  _Exit(1);
}

inline void gives(hipError_t Got, hipError_t Wanted, const char *Text, int Line) {
  if (Got == Wanted)
    return;
  fprintf(stderr, "line %d: %s gave %s, not %s\n", Line, Text,
          hipGetErrorName(Got), hipGetErrorName(Wanted));
  _Exit(1);
}

template <typename T> T *allocate(size_t Count = 1) {
  T *Pointer = nullptr;
  OK(hipMalloc(&Pointer, Count * sizeof(T)));
  OK(hipMemset(Pointer, 0, Count * sizeof(T)));
  return Pointer;
}

template <typename T> T fetch(const T *Pointer, hipStream_t Stream = nullptr) {
  T Value;
  OK(hipMemcpyWithStream(&Value, Pointer, sizeof Value, hipMemcpyDeviceToHost, Stream));
  return Value;
}

#endif
