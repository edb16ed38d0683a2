// Copies of one, two and three dimensions, and those to and from variables.
//
// As on AMD's GPUs, the addresses decide the direction, and not the kind.

#include "Registry.h"
#include "Scheduler.h"
#include <algorithm>

using namespace gpucc::hip;

/// An asynchronous copy from pageable memory waits if it is larger than this.
static constexpr size_t MaxStagedBytes = size_t(1) << 20;

static void checkKind(const Region &To, const Region &From, hipMemcpyKind K) {
  bool NamesDevice = K == hipMemcpyHostToDevice || K == hipMemcpyDeviceToHost ||
                     K == hipMemcpyDeviceToDevice ||
                     K == hipMemcpyDeviceToDeviceNoCU;
  if (!NamesDevice && K != hipMemcpyHostToHost && K != hipMemcpyDefault)
    fail(hipErrorInvalidMemcpyDirection, "there is no such kind of copy");
  if (NamesDevice && !To.Home && !From.Home)
    fail(hipErrorInvalidValue,
         hex(K == hipMemcpyDeviceToHost ? From.Start : To.Start) +
             " is not in an allocation, or that has been freed");
}

/// A copy has to see what earlier work writes to its source. Pageable memory is
/// in reach of callbacks, and of kernels where the device shares everything.
static bool canReadAtOnce(const Region &Pageable) {
  return Pageable.Span <= MaxStagedBytes && !hasPendingHostCalls() &&
         !platform().SharesEverything;
}

static void copy(const hipMemcpy3DParms &P, hipStream_t Where, Mode M) {
  std::shared_ptr<Stream> S = streamOf(Where);
  if (isEmpty(P.extent))
    return;
  Region To(P.dstPtr, P.dstPos, P.extent), From(P.srcPtr, P.srcPos, P.extent);
  checkKind(To, From, P.kind);

  // The program may use pageable memory as soon as the call returns.
  bool Waits = M == Mode::Sync || !To.Home ||
               (!From.Home && (To.overlaps(From) || !canReadAtOnce(From)));
  if (!Waits && !From.Home) {
    Region Staged = stagingFor(P.extent);
    for (size_t I = 0; I < From.rows(); ++I)
      std::copy_n(From.row(I), P.extent.width, Staged.row(I));
    From = std::move(Staged);
  }
  Command Last = S->submit(Copy{std::move(To), std::move(From)});
  if (Waits)
    synchronize(Last, S->Owner);
}

static void copy2D(void *To, size_t ToPitch, const void *From, size_t FromPitch,
                   size_t RowBytes, size_t Rows, hipMemcpyKind Kind,
                   hipStream_t Where, Mode M) {
  hipMemcpy3DParms P = {};
  P.dstPtr = pitched(To, ToPitch);
  P.srcPtr = pitched(From, FromPitch);
  P.extent = {RowBytes, Rows, 1};
  P.kind = Kind;
  copy(P, Where, M);
}

static void copy1D(void *To, const void *From, size_t Bytes, hipMemcpyKind Kind,
                   hipStream_t Where = nullptr, Mode M = Mode::Sync) {
  copy2D(To, Bytes, From, Bytes, Bytes, 1, Kind, Where, M);
}

hipError_t hipMemcpy(void *To, const void *From, size_t Bytes,
                     hipMemcpyKind Kind) {
  return api([&] { copy1D(To, From, Bytes, Kind); });
}

hipError_t hipMemcpyAsync(void *To, const void *From, size_t Bytes,
                          hipMemcpyKind Kind, hipStream_t Where) {
  return api([&] { copy1D(To, From, Bytes, Kind, Where, Mode::Async); });
}

hipError_t hipMemcpyWithStream(void *To, const void *From, size_t Bytes,
                               hipMemcpyKind Kind, hipStream_t Where) {
  return api([&] { copy1D(To, From, Bytes, Kind, Where); });
}

hipError_t hipMemcpyHtoD(void *To, const void *From, size_t Bytes) {
  return api([&] { copy1D(To, From, Bytes, hipMemcpyHostToDevice); });
}

hipError_t hipMemcpyDtoH(void *To, void *From, size_t Bytes) {
  return api([&] { copy1D(To, From, Bytes, hipMemcpyDeviceToHost); });
}

hipError_t hipMemcpyDtoD(void *To, void *From, size_t Bytes) {
  return api([&] { copy1D(To, From, Bytes, hipMemcpyDeviceToDevice); });
}

hipError_t hipMemcpyHtoDAsync(void *To, const void *From, size_t Bytes,
                              hipStream_t Where) {
  return hipMemcpyAsync(To, From, Bytes, hipMemcpyHostToDevice, Where);
}

hipError_t hipMemcpyDtoHAsync(void *To, void *From, size_t Bytes,
                              hipStream_t Where) {
  return hipMemcpyAsync(To, From, Bytes, hipMemcpyDeviceToHost, Where);
}

hipError_t hipMemcpyDtoDAsync(void *To, void *From, size_t Bytes,
                              hipStream_t Where) {
  return hipMemcpyAsync(To, From, Bytes, hipMemcpyDeviceToDevice, Where);
}

hipError_t hipMemcpyPeer(void *To, int ToDevice, const void *From,
                         int FromDevice, size_t Bytes) {
  return api([&] {
    for (int Ordinal : {ToDevice, FromDevice})
      waitForDevice(device(Ordinal));
    copy1D(To, From, Bytes, hipMemcpyDeviceToDevice);
  });
}

hipError_t hipMemcpyPeerAsync(void *To, int ToDevice, const void *From,
                              int FromDevice, size_t Bytes, hipStream_t Where) {
  return api([&] {
    for (int Ordinal : {ToDevice, FromDevice})
      device(Ordinal);
    copy1D(To, From, Bytes, hipMemcpyDeviceToDevice, Where, Mode::Async);
  });
}

hipError_t hipMemcpy2D(void *To, size_t ToPitch, const void *From,
                       size_t FromPitch, size_t RowBytes, size_t Rows,
                       hipMemcpyKind Kind) {
  return api([&] {
    copy2D(To, ToPitch, From, FromPitch, RowBytes, Rows, Kind, nullptr,
           Mode::Sync);
  });
}

hipError_t hipMemcpy2DAsync(void *To, size_t ToPitch, const void *From,
                            size_t FromPitch, size_t RowBytes, size_t Rows,
                            hipMemcpyKind Kind, hipStream_t Where) {
  return api([&] {
    copy2D(To, ToPitch, From, FromPitch, RowBytes, Rows, Kind, Where,
           Mode::Async);
  });
}

static const hipMemcpy3DParms &checked(const hipMemcpy3DParms *P) {
  require(P != nullptr, "the parameters are null");
  if (P->srcArray || P->dstArray)
    fail(hipErrorNotSupported, "there are no arrays");
  return *P;
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms *P) {
  return api([&] { copy(checked(P), nullptr, Mode::Sync); });
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *P, hipStream_t Where) {
  return api([&] { copy(checked(P), Where, Mode::Async); });
}

/// A part of a variable, on the device of \p Where.
static char *partOf(const void *Symbol, size_t Offset, size_t Bytes,
                    hipStream_t Where = nullptr) {
  MemoryRange Whole = registeredVariable(Symbol, streamOf(Where)->Owner);
  if (checkedAdd(Offset, Bytes) > Whole.Size)
    fail(hipErrorInvalidValue,
         std::to_string(Bytes) + " bytes at offset " + std::to_string(Offset) +
             " do not fit in a variable of " + std::to_string(Whole.Size));
  return Whole.Start + Offset;
}

hipError_t hipGetSymbolAddress(void **Address, const void *Symbol) {
  return api([&] { out(Address) = partOf(Symbol, 0, 0); });
}

hipError_t hipGetSymbolSize(size_t *Bytes, const void *Symbol) {
  return api(
      [&] { out(Bytes) = registeredVariable(Symbol, currentDevice()).Size; });
}

hipError_t hipMemcpyToSymbol(const void *Symbol, const void *From, size_t Bytes,
                             size_t Offset, hipMemcpyKind Kind) {
  return api([&] { copy1D(partOf(Symbol, Offset, Bytes), From, Bytes, Kind); });
}

hipError_t hipMemcpyFromSymbol(void *To, const void *Symbol, size_t Bytes,
                               size_t Offset, hipMemcpyKind Kind) {
  return api([&] { copy1D(To, partOf(Symbol, Offset, Bytes), Bytes, Kind); });
}

hipError_t hipMemcpyToSymbolAsync(const void *Symbol, const void *From,
                                  size_t Bytes, size_t Offset,
                                  hipMemcpyKind Kind, hipStream_t Where) {
  return api([&] {
    copy1D(partOf(Symbol, Offset, Bytes, Where), From, Bytes, Kind, Where,
           Mode::Async);
  });
}

hipError_t hipMemcpyFromSymbolAsync(void *To, const void *Symbol, size_t Bytes,
                                    size_t Offset, hipMemcpyKind Kind,
                                    hipStream_t Where) {
  return api([&] {
    copy1D(To, partOf(Symbol, Offset, Bytes, Where), Bytes, Kind, Where,
           Mode::Async);
  });
}
