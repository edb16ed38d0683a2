// Copies of one, two and three dimensions, and those to and from variables.
//
// As on AMD's GPUs, the addresses decide the direction, and not the kind.

#include "Capture.h"
#include "Registry.h"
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

/// Nothing if it is empty.
static std::optional<Copy> regionsOf(const hipMemcpy3DParms &Given) {
  hipMemcpy3DParms P = withoutArrays(Given);
  if (isEmpty(P.extent))
    return std::nullopt;
  Copy C = {{P.dstPtr, P.dstPos, P.extent}, {P.srcPtr, P.srcPos, P.extent}};
  checkKind(C.To, C.From, P.kind);
  return C;
}

hipMemcpy3DParms gpucc::hip::describe(const hipMemcpy3DParms &P) {
  regionsOf(P);
  return P;
}

void gpucc::hip::submit(const hipMemcpy3DParms &P, Stream &S) {
  if (std::optional<Copy> C = regionsOf(P))
    S.submit(std::move(*C));
}

void gpucc::hip::copy(const hipMemcpy3DParms &P, hipStream_t Where, Mode M) {
  std::shared_ptr<Stream> S = streamOf(Where);
  std::optional<Copy> C = regionsOf(P);
  if (M == Mode::Sync)
    refuseCapture(*S);
  if (!C)
    return;
  if (isCaptured(*S))
    return capture(*S, P);
  auto &[To, From] = *C;

  // The program may use pageable memory as soon as the call returns.
  bool Waits = M == Mode::Sync || !To.Home ||
               (!From.Home && (To.overlaps(From) || !canReadAtOnce(From)));
  if (!Waits && !From.Home) {
    Region Staged = stagingFor(From.Extent);
    for (size_t I = 0; I < From.rows(); ++I)
      std::copy_n(From.row(I), From.Extent.width, Staged.row(I));
    From = std::move(Staged);
  }
  Command Last = S->submit(std::move(*C));
  if (Waits)
    synchronize(Last, S->Owner);
}

static void copy2D(void *To, size_t ToPitch, const void *From, size_t FromPitch,
                   size_t RowBytes, size_t Rows, hipMemcpyKind Kind,
                   hipStream_t Where, Mode M) {
  hipMemcpy3DParms P = plainCopy(To, From, RowBytes, Kind);
  P.dstPtr.pitch = ToPitch;
  P.srcPtr.pitch = FromPitch;
  P.extent.height = Rows;
  copy(P, Where, M);
}

hipMemcpy3DParms gpucc::hip::plainCopy(void *To, const void *From, size_t Bytes,
                                       hipMemcpyKind Kind) {
  hipMemcpy3DParms P = {};
  P.dstPtr = pitched(To, Bytes);
  P.srcPtr = pitched(From, Bytes);
  P.extent = {Bytes, 1, 1};
  P.kind = Kind;
  return P;
}

static void copy1D(void *To, const void *From, size_t Bytes, hipMemcpyKind Kind,
                   hipStream_t Where = nullptr, Mode M = Mode::Sync) {
  copy(plainCopy(To, From, Bytes, Kind), Where, M);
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
  return *P;
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms *P) {
  return api([&] { copy(checked(P), nullptr, Mode::Sync); });
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *P, hipStream_t Where) {
  return api([&] { copy(checked(P), Where, Mode::Async); });
}

char *gpucc::hip::partOf(const void *Symbol, size_t Offset, size_t Bytes,
                         hipStream_t Where) {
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
