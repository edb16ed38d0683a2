// The order of work. A gate holds a stream up, so nothing depends on timing.
//
// RUN: %compile %s -o %t && %t
// RUN: %if opencl %{ %coarse %t %}
// RUN: %if both %{ %discrete %t %}
// RUN: %compile -fgpu-default-stream=per-thread %s -o %t.own && %t.own

#include "check.h"
#include <semaphore.h>
#include <thread>
#include <unistd.h>

/// Appends a decimal digit, so that the number records the order.
__global__ void append(int *Log, int Digit) { *Log = *Log * 10 + Digit; }

__global__ void count(int *const *Counter, int Step) {
  if (Step < 0)
    printf("the step is negative\n");
  **Counter += Step;
}

class Gate {
public:
  explicit Gate(hipStream_t Stream) {
    sem_init(&Open, 0, 0);
    OK(hipLaunchHostFunc(Stream, [](void *S) { sem_wait((sem_t *)S); }, &Open));
  }
  /// First gives work that wrongly ignores the gate the time to run.
  void open() {
    usleep(20000);
    sem_post(&Open);
  }

private:
  sem_t Open;
};

static hipStream_t First, Second, Free;

static void nullStream(hipStream_t Null) {
  int *Log = allocate<int>(), *Other = allocate<int>();
  Gate G(First);
  append<<<1, 1, 0, First>>>(Log, 1);
  // Blocking streams do not wait for each other, but the null stream is between.
  append<<<1, 1, 0, Second>>>(Other, 1);
  OK(hipStreamSynchronize(Second));
  GIVES(hipStreamQuery(Null), hipErrorNotReady);
  append<<<1, 1, 0, Null>>>(Log, 2);
  append<<<1, 1, 0, Second>>>(Log, 3);
  append<<<1, 1, 0, Null>>>(Log, 4);
  append<<<1, 1, 0, hipStreamPerThread>>>(Log, 5);
  // A non-blocking stream waits for none of them.
  append<<<1, 1, 0, Free>>>(Other, 2);
  EXPECT(fetch(Other, Free) == 12);
  GIVES(hipStreamQuery(Second), hipErrorNotReady);
  OK(hipPeekAtLastError());
  G.open();
  EXPECT(fetch(Log, Null) == 12345);
  OK(hipStreamQuery(First));

  // Nor does the null stream wait for it, though the device does.
  Gate H(Free);
  append<<<1, 1, 0, Free>>>(Other, 4);
  append<<<1, 1, 0, Null>>>(Other, 3);
  OK(hipStreamSynchronize(Null));
  H.open();
  OK(hipDeviceSynchronize());
  EXPECT(fetch(Other) == 1234);
}

static void perThreadDefault() {
  int *Log = allocate<int>();
  Gate G(First);
  append<<<1, 1, 0, First>>>(Log, 3);
  append<<<1, 1>>>(Log, 1);
  EXPECT(fetch(Log) == 1);
  Gate H(nullptr);
  GIVES(hipStreamQuery(hipStreamPerThread), hipErrorNotReady);
  std::thread([&] {
    append<<<1, 1>>>(Log, 2);
    OK(hipStreamSynchronize(nullptr));
  }).join();
  G.open();
  H.open();
  EXPECT(fetch(Log, hipStreamLegacy) == 123);
}

static void events() {
  hipEvent_t Start, Stop, Untimed;
  OK(hipEventCreate(&Start));
  OK(hipEventCreate(&Stop));
  OK(hipEventCreateWithFlags(&Untimed, hipEventDisableTiming));
  float Time;
  OK(hipEventQuery(Start));
  OK(hipStreamWaitEvent(Free, Start));
  FAILS(hipEventElapsedTime(&Time, Start, Stop), hipErrorInvalidHandle);

  int *Log = allocate<int>();
  OK(hipEventRecord(Start, First));
  OK(hipEventSynchronize(Start));
  Gate G(First);
  append<<<1, 1, 0, First>>>(Log, 1);
  OK(hipEventRecord(Stop, First));
  OK(hipEventRecord(Untimed, First));
  // A wait is for the record before it, whatever becomes of the event.
  OK(hipStreamWaitEvent(Free, Untimed));
  OK(hipEventRecord(Untimed, Second));
  OK(hipEventSynchronize(Untimed));
  FAILS(hipEventElapsedTime(&Time, Start, Untimed), hipErrorInvalidHandle);
  OK(hipEventDestroy(Untimed));
  append<<<1, 1, 0, Free>>>(Log, 2);
  GIVES(hipEventQuery(Stop), hipErrorNotReady);
  GIVES(hipEventElapsedTime(&Time, Start, Stop), hipErrorNotReady);
  G.open();
  EXPECT(fetch(Log, Free) == 12);
  // The gate's 20 ms lie between the two.
  OK(hipEventElapsedTime(&Time, Start, Stop));
  EXPECT(Time >= 19);
  OK(hipEventElapsedTime(&Time, Stop, Start));
  EXPECT(Time <= -19);
  FAILS(hipEventRecord(Untimed), hipErrorInvalidHandle);
  FAILS(hipEventCreateWithFlags(&Untimed, hipEventInterprocess), hipErrorNotSupported);
}

static void callbacks() {
  int *Log = allocate<int>(), *Pinned;
  OK(hipHostMalloc(&Pinned, sizeof(int)));
  for (int Round = 0; Round < 3; ++Round) {
    append<<<1, 1, 0, First>>>(Log, 1);
    OK(hipMemcpyDtoHAsync(Pinned, Log, sizeof(int), First));
    OK(hipStreamAddCallback(First, [](hipStream_t S, hipError_t Code, void *P) {
      EXPECT(S == First && Code == hipSuccess);
      // To wait for itself is an error, and not a deadlock.
      FAILS(hipStreamSynchronize(S), hipErrorIllegalState);
      *(int *)P = *(int *)P * 10 + 2;
    }, Pinned, 0));
    OK(hipMemcpyHtoDAsync(Log, Pinned, sizeof(int), First));
  }
  EXPECT(fetch(Log, First) == 121212);
  OK(hipHostFree(Pinned));
  FAILS(hipLaunchHostFunc(First, nullptr, nullptr), hipErrorInvalidValue);
}

static void workOutlivesItsSource() {
  int *Log = allocate<int>(), *Scratch, Pageable = 7;
  hipStream_t Brief;
  OK(hipStreamCreateWithPriority(&Brief, hipStreamDefault, -5));
  OK(hipMallocAsync(&Scratch, sizeof(int), Brief));
  OK(hipMemcpyHtoDAsync(Scratch, &Pageable, sizeof(int), Brief));
  Pageable = 0;
  Gate G(Brief);
  append<<<1, 1, 0, Brief>>>(Scratch, 1);
  OK(hipMemcpyDtoDAsync(Log, Scratch, sizeof(int), Brief));
  OK(hipFreeAsync(Scratch, Brief));
  OK(hipStreamDestroy(Brief));
  FAILS(hipStreamQuery(Brief), hipErrorInvalidHandle);
  FAILS(hipStreamDestroy(Brief), hipErrorInvalidHandle);
  FAILS(hipStreamDestroy(nullptr), hipErrorInvalidHandle);
  G.open();
  EXPECT(fetch(Log, hipStreamLegacy) == 71);
}

/// The threads share one kernel, and race to build it.
static void work(int Step) {
  hipStream_t Own;
  OK(hipStreamCreateWithFlags(&Own, Step % 2 ? hipStreamNonBlocking : 0));
  for (hipStream_t Stream : {Own, hipStreamPerThread, hipStreamLegacy, Free}) {
    int *Counter = allocate<int>(), **Indirect = allocate<int *>();
    OK(hipMemcpyHtoDAsync(Indirect, &Counter, sizeof Counter, Stream));
    hipEvent_t Done;
    OK(hipEventCreate(&Done));
    for (int I = 0; I < 100; ++I)
      count<<<1, 1, 0, Stream>>>(Indirect, Step);
    bool WasCalled = false;
    OK(hipLaunchHostFunc(Stream, [](void *P) { *(bool *)P = true; }, &WasCalled));
    OK(hipEventRecord(Done, Stream));
    OK(hipEventSynchronize(Done));
    EXPECT(WasCalled && fetch(Counter, Own) == 100 * Step);
    OK(hipEventDestroy(Done));
    OK(hipFree(Counter));
    OK(hipFreeAsync(Indirect, Stream));
  }
  OK(hipStreamDestroy(Own));
  OK(hipGetLastError());
}

static void manyThreads() {
  // The last error belongs to a thread.
  GIVES(hipSetDevice(-1), hipErrorInvalidDevice);
  std::thread Threads[6];
  for (int I = 0; I < 6; ++I)
    Threads[I] = std::thread(work, I + 1);
  for (std::thread &T : Threads)
    T.join();
  OK(hipDeviceSynchronize());
  GIVES(hipPeekAtLastError(), hipErrorInvalidDevice);
  GIVES(hipGetLastError(), hipErrorInvalidDevice);
}

int main() {
  OK(hipStreamCreate(&First));
  OK(hipStreamCreate(&Second));
  OK(hipStreamCreateWithFlags(&Free, hipStreamNonBlocking));
  unsigned Flags;
  OK(hipStreamGetFlags(Free, &Flags));
  EXPECT(Flags == hipStreamNonBlocking);
  manyThreads();
#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
  constexpr bool IsPerThread = true;
#else
  constexpr bool IsPerThread = false;
#endif
  IsPerThread ? perThreadDefault() : nullStream(nullptr);
  nullStream(hipStreamLegacy);
  events();
  callbacks();
  workOutlivesItsSource();
  OK(hipGetLastError());
}
