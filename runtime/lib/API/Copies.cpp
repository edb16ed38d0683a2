// Copies of one, two and three dimensions, and those to and from variables.
//
// As on AMD's GPUs, the addresses decide the direction, and not the kind.

#include "Region.h"
#include "Registry.h"
#include "Scheduler.h"
#include <algorithm>

using namespace gpucc::hip;

/// An asynchronous copy from pageable memory waits if it is larger than this.
static constexpr size_t MaxStagedBytes = size_t(1) << 20;

static Command copyBytes(Stream &S, void *To, const void *From, size_t Bytes) {
  return S.submit([&](const Slot &Next) {
    check(Next.enqueue(CL.clEnqueueSVMMemcpy, CL_FALSE, To, From, Bytes),
          "copy memory");
  });
}

namespace {

/// A region as OpenCL's rectangular copies take it.
struct Rectangle {
  explicit Rectangle(const Region &R) {
    if (!R.Home || !R.Home->SVM)
      return;
    size_t Offset = R.Start - R.Home->SVM;
    cl_int Code = CL_SUCCESS;
    Buffer = own(CL.clCreateBuffer(platform().Context, CL_MEM_USE_HOST_PTR,
                                   Offset + R.Span, R.Home->SVM, &Code),
                 CL.clReleaseMemObject);
    check(Code, "make a buffer of an allocation");
    Origin[0] = Offset;
  }

  /// Null for memory that OpenCL did not allocate.
  std::shared_ptr<_cl_mem> Buffer;
  size_t Origin[3] = {};
};

} // namespace

static Command copyRectangle(Stream &S, const Region &To, const Region &From) {
  requireDriver();
  Rectangle T(To), F(From);
  size_t Extent[] = {To.Extent.width, To.Extent.height, To.Extent.depth};
  return S.submit([&](const Slot &Next) {
    if (T.Buffer && F.Buffer)
      check(Next.enqueue(CL.clEnqueueCopyBufferRect, F.Buffer.get(),
                         T.Buffer.get(), F.Origin, T.Origin, Extent,
                         From.RowPitch, From.SlicePitch, To.RowPitch,
                         To.SlicePitch),
            "copy rows");
    else if (T.Buffer)
      check(Next.enqueue(CL.clEnqueueWriteBufferRect, T.Buffer.get(), CL_FALSE,
                         T.Origin, F.Origin, Extent, To.RowPitch, To.SlicePitch,
                         From.RowPitch, From.SlicePitch, From.Start),
            "write rows");
    else
      check(Next.enqueue(CL.clEnqueueReadBufferRect, F.Buffer.get(), CL_FALSE,
                         F.Origin, T.Origin, Extent, From.RowPitch,
                         From.SlicePitch, To.RowPitch, To.SlicePitch, To.Start),
            "read rows");
  });
}

Command gpucc::hip::enqueueCopy(Stream &S, const Region &To,
                                const Region &From) {
  if (To.isContiguous() && From.isContiguous())
    return copyBytes(S, To.Start, From.Start, To.Span);
  auto SVMOf = [](const Region &R) { return R.Home ? R.Home->SVM : nullptr; };
  if (SVMOf(To) != SVMOf(From))
    return copyRectangle(S, To, From);
  Command Last;
  for (size_t I = 0; I < To.rows(); ++I)
    Last = copyBytes(S, To.row(I), From.row(I), To.Extent.width);
  return Last;
}

std::pair<Region, std::shared_ptr<void>> gpucc::hip::stagingFor(hipExtent E) {
  releaseFinished();
  std::shared_ptr<char[]> Bytes(new char[E.width * E.height * E.depth]);
  return {Region({Bytes.get(), E.width, E.width, E.height}, {}, E), Bytes};
}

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
         !platform().sharesEverything();
}

static void copy(const hipMemcpy3DParms &P, hipStream_t Where, Mode M) {
  std::shared_ptr<Stream> S = streamOf(Where);
  if (isEmpty(P.extent))
    return;
  Region To(P.dstPtr, P.dstPos, P.extent), From(P.srcPtr, P.srcPos, P.extent);
  checkKind(To, From, P.kind);

  // OpenCL refuses ranges that overlap.
  bool Overlaps = uintptr_t(To.Start) < uintptr_t(From.Start) + From.Span &&
                  uintptr_t(From.Start) < uintptr_t(To.Start) + To.Span;
  // The program may use pageable memory as soon as the call returns.
  bool Waits = M == Mode::Sync || !To.Home ||
               (!From.Home && (Overlaps || !canReadAtOnce(From)));
  Command Last;
  if (Overlaps || (!Waits && !From.Home)) {
    auto [Staged, Keeper] = stagingFor(P.extent);
    if (Overlaps)
      releaseAfter(enqueueCopy(*S, Staged, From), Keeper);
    else
      for (size_t I = 0; I < From.rows(); ++I)
        std::copy_n(From.row(I), P.extent.width, Staged.row(I));
    releaseAfter(Last = enqueueCopy(*S, To, Staged), Keeper);
  } else {
    Last = enqueueCopy(*S, To, From);
  }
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
