// Filling memory with a value of one, two or four bytes.

#include "Region.h"
#include "Scheduler.h"
#include <algorithm>

using namespace gpucc::hip;

/// OpenCL cannot fill a rectangle. For shorter rows, one copy is quicker than a
/// command for each.
static constexpr size_t MinRowBytesForFill = 32768;

template <typename T>
static void fillOnHost(char *Start, size_t Bytes, T Value) {
  std::fill_n(reinterpret_cast<T *>(Start), Bytes / sizeof Value, Value);
}

template <typename T>
static void fillRange(Stream &S, const Allocation &Home, char *Start,
                      size_t Bytes, T Value) {
  if (!Home.SVM)
    return S.callHost([=] { fillOnHost(Start, Bytes, Value); });
  S.submit([&](const Slot &Next) {
    check(Next.enqueue(CL.clEnqueueSVMMemFill, Start, &Value, sizeof Value,
                       Bytes),
          "fill memory");
  });
}

template <typename T>
static void fill(hipPitchedPtr Base, hipExtent Extent, T Value,
                 hipStream_t Where, Mode M) {
  std::shared_ptr<Stream> S = streamOf(Where);
  if (isEmpty(Extent))
    return;
  Region R(Base, {}, Extent);
  if (!R.Home)
    fail(hipErrorInvalidValue,
         hex(R.Start) + " is not in an allocation, or that has been freed");
  require(uintptr_t(R.Start) % sizeof Value == 0,
          "the address is not aligned for the value");
  if (R.isContiguous()) {
    fillRange(*S, *R.Home, R.Start, R.Span, Value);
  } else if (Extent.width < MinRowBytesForFill) {
    auto [Staged, Keeper] = stagingFor(Extent);
    fillOnHost(Staged.Start, Staged.Span, Value);
    releaseAfter(enqueueCopy(*S, R, Staged), Keeper);
  } else {
    for (size_t I = 0; I < R.rows(); ++I)
      fillRange(*S, *R.Home, R.row(I), Extent.width, Value);
  }
  if (M == Mode::Sync)
    S->synchronize();
}

template <typename T>
static void fill1D(void *Start, T Value, size_t Count,
                   hipStream_t Where = nullptr, Mode M = Mode::Sync) {
  size_t Bytes = checkedMultiply(Count, sizeof Value);
  fill(pitched(Start, Bytes), {Bytes, 1, 1}, Value, Where, M);
}

hipError_t hipMemset(void *Start, int Value, size_t Bytes) {
  return api([&] { fill1D(Start, uint8_t(Value), Bytes); });
}

hipError_t hipMemsetAsync(void *Start, int Value, size_t Bytes,
                          hipStream_t Where) {
  return api([&] { fill1D(Start, uint8_t(Value), Bytes, Where, Mode::Async); });
}

hipError_t hipMemsetD8(void *Start, unsigned char Value, size_t Count) {
  return api([&] { fill1D(Start, Value, Count); });
}

hipError_t hipMemsetD16(void *Start, unsigned short Value, size_t Count) {
  return api([&] { fill1D(Start, Value, Count); });
}

hipError_t hipMemsetD32(void *Start, int Value, size_t Count) {
  return api([&] { fill1D(Start, Value, Count); });
}

hipError_t hipMemsetD8Async(void *Start, unsigned char Value, size_t Count,
                            hipStream_t Where) {
  return api([&] { fill1D(Start, Value, Count, Where, Mode::Async); });
}

hipError_t hipMemsetD16Async(void *Start, unsigned short Value, size_t Count,
                             hipStream_t Where) {
  return api([&] { fill1D(Start, Value, Count, Where, Mode::Async); });
}

hipError_t hipMemsetD32Async(void *Start, int Value, size_t Count,
                             hipStream_t Where) {
  return api([&] { fill1D(Start, Value, Count, Where, Mode::Async); });
}

hipError_t hipMemset2D(void *Start, size_t Pitch, int Value, size_t RowBytes,
                       size_t Rows) {
  return hipMemset3D(pitched(Start, Pitch), Value, {RowBytes, Rows, 1});
}

hipError_t hipMemset2DAsync(void *Start, size_t Pitch, int Value,
                            size_t RowBytes, size_t Rows, hipStream_t Where) {
  return hipMemset3DAsync(pitched(Start, Pitch), Value, {RowBytes, Rows, 1},
                          Where);
}

hipError_t hipMemset3D(hipPitchedPtr Base, int Value, hipExtent Extent) {
  return api([&] { fill(Base, Extent, uint8_t(Value), nullptr, Mode::Sync); });
}

hipError_t hipMemset3DAsync(hipPitchedPtr Base, int Value, hipExtent Extent,
                            hipStream_t Where) {
  return api([&] { fill(Base, Extent, uint8_t(Value), Where, Mode::Async); });
}
