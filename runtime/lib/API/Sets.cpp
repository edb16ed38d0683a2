// Filling memory with a value of one, two or four bytes.

#include "Capture.h"

using namespace gpucc::hip;

static Fill describeFill(hipPitchedPtr Base, hipExtent Extent, uint32_t Value,
                         size_t ValueBytes) {
  Region R(Base, {}, Extent);
  if (!R.Home)
    fail(hipErrorInvalidValue,
         hex(R.Start) + " is not in an allocation, or that has been freed");
  require(uintptr_t(R.Start) % ValueBytes == 0 && R.RowPitch % ValueBytes == 0,
          "the address is not aligned for the value");
  return {std::move(R), Value, ValueBytes};
}

Fill gpucc::hip::describe(const hipMemsetParams &P) {
  require(P.elementSize == 1 || P.elementSize == 2 || P.elementSize == 4,
          "an element has 1, 2 or 4 bytes");
  require(P.width && P.height, "the extent is empty");
  size_t RowBytes = checkedMultiply(P.width, P.elementSize);
  return describeFill(pitched(P.dst, P.height > 1 ? P.pitch : RowBytes),
                      {RowBytes, P.height, 1}, P.value, P.elementSize);
}

template <typename T>
static void fill(hipPitchedPtr Base, hipExtent Extent, T Value,
                 hipStream_t Where, Mode M) {
  std::shared_ptr<Stream> S = streamOf(Where);
  if (isEmpty(Extent))
    return;
  Fill F = describeFill(Base, Extent, Value, sizeof Value);
  if (M == Mode::Sync)
    refuseCapture(*S);
  if (isCaptured(*S))
    return capture(*S, std::move(F));
  S->submit(std::move(F));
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
