// Filling memory with a value of one, two or four bytes.

#include "Scheduler.h"

using namespace gpucc::hip;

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
  S->submit(Fill{std::move(R), uint32_t(Value), sizeof Value});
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
