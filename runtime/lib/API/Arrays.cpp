// Arrays, and copies to and from them.

#include "Array.h"
#include "Lifetime.h"
#include "Work.h"

using namespace gpucc::hip;

namespace {

struct Arrays : HandleTable<hipArray_t, Array> {
  Arrays() : HandleTable("array") {}
};

} // namespace

unsigned gpucc::hip::channelsOf(const hipChannelFormatDesc &F) {
  unsigned Count = F.z ? 4 : F.y ? 2 : 1;
  require(F.y == (Count > 1 ? F.x : 0) && F.w == F.z && (!F.z || F.z == F.x),
          "a texel has 1, 2 or 4 channels of one size");
  require(unsigned(F.f) < hipChannelFormatKindNone &&
              (F.x == 32 || F.x == 16 ||
               (F.x == 8 && F.f != hipChannelFormatKindFloat)),
          "a channel is an integer of 8, 16 or 32 bits, a half or a float");
  return Count;
}

size_t gpucc::hip::texelBytes(const hipChannelFormatDesc &Format) {
  return channelsOf(Format) * Format.x / 8;
}

std::shared_ptr<Array> gpucc::hip::arrayOf(hipArray_const_t Handle) {
  return immortal<Arrays>().get(const_cast<hipArray_t>(Handle));
}

hipPitchedPtr Array::rows() const {
  size_t RowBytes = Extent.width * texelBytes(Format);
  return {Texels->Start, RowBytes, RowBytes,
          std::max<size_t>(Extent.height, 1)};
}

hipChannelFormatDesc hipCreateChannelDesc(int X, int Y, int Z, int W,
                                          hipChannelFormatKind Kind) {
  return {X, Y, Z, W, Kind};
}

hipError_t hipMalloc3DArray(hipArray_t *Handle,
                            const hipChannelFormatDesc *Format,
                            hipExtent Extent, unsigned Flags) {
  return api([&] {
    out(Handle) = nullptr;
    require(Format != nullptr, "the format is null");
    if (Flags & (hipArrayLayered | hipArrayCubemap))
      fail(hipErrorNotSupported, "there are no layers and no cube maps");
    requireFlags(Flags, hipArraySurfaceLoadStore | hipArrayTextureGather);
    require(Extent.width && (Extent.height || !Extent.depth),
            "the extent lacks a dimension");
    size_t Bytes = texelBytes(*Format);
    for (size_t Count : {Extent.width, Extent.height, Extent.depth}) {
      require(Count <= MaxTexels, "the extent is too large");
      Bytes = checkedMultiply(Bytes, std::max<size_t>(Count, 1));
    }
    auto Texels = std::make_shared<Allocation>(MemoryKind::Device, Bytes,
                                               currentDevice());
    publish(Texels);
    *Handle = immortal<Arrays>().add(
        std::make_shared<Array>(Array{*Format, Extent, Flags, Texels}));
  });
}

hipError_t hipMallocArray(hipArray_t *Handle,
                          const hipChannelFormatDesc *Format, size_t Width,
                          size_t Height, unsigned Flags) {
  return hipMalloc3DArray(Handle, Format, {Width, Height, 0}, Flags);
}

hipError_t hipFreeArray(hipArray_t Handle) {
  return api([&] {
    if (!Handle)
      return;
    waitForAllDevices();
    withdraw(*immortal<Arrays>().take(Handle)->Texels);
  });
}

hipError_t hipArrayGetInfo(hipChannelFormatDesc *Format, hipExtent *Extent,
                           unsigned *Flags, hipArray_t Handle) {
  return api([&] {
    std::shared_ptr<Array> A = arrayOf(Handle);
    if (Format)
      *Format = A->Format;
    if (Extent)
      *Extent = A->Extent;
    if (Flags)
      *Flags = A->Flags;
  });
}

hipError_t hipGetChannelDesc(hipChannelFormatDesc *Format,
                             hipArray_const_t Handle) {
  return api([&] { out(Format) = arrayOf(Handle)->Format; });
}

hipMemcpy3DParms gpucc::hip::withoutArrays(hipMemcpy3DParms P) {
  size_t Unit = 0;
  auto Replace = [&](hipArray_t &Handle, hipPitchedPtr &Rows, hipPos &At) {
    if (!Handle)
      return;
    std::shared_ptr<Array> A = arrayOf(std::exchange(Handle, nullptr));
    require(!Rows.ptr, "one side of the copy is both an array and an address");
    require(!Unit || Unit == texelBytes(A->Format),
            "the texels of the two arrays differ in size");
    Unit = texelBytes(A->Format);
    Rows = A->rows();
    require(checkedAdd(At.y, P.extent.height) <= Rows.ysize,
            "the array has fewer rows than the copy");
    At.x = checkedMultiply(At.x, Unit);
  };
  Replace(P.srcArray, P.srcPtr, P.srcPos);
  Replace(P.dstArray, P.dstPtr, P.dstPos);
  P.extent.width = checkedMultiply(P.extent.width, Unit ? Unit : 1);
  return P;
}

static hipMemcpy3DParms toArray(hipArray_const_t Handle, hipPos At,
                                const void *From, size_t Pitch,
                                hipExtent Extent, hipMemcpyKind Kind) {
  return {nullptr, {},  pitched(From, Pitch),
          nullptr, At,  arrayOf(Handle)->rows(),
          Extent,  Kind};
}

static hipMemcpy3DParms reversed(hipMemcpy3DParms P) {
  std::swap(P.srcPtr, P.dstPtr);
  std::swap(P.srcPos, P.dstPos);
  return P;
}

hipError_t hipMemcpy2DToArray(hipArray_t To, size_t X, size_t Y,
                              const void *From, size_t Pitch, size_t RowBytes,
                              size_t Rows, hipMemcpyKind Kind) {
  return api([&] {
    copy(toArray(To, {X, Y, 0}, From, Pitch, {RowBytes, Rows, 1}, Kind),
         nullptr, Mode::Sync);
  });
}

hipError_t hipMemcpy2DToArrayAsync(hipArray_t To, size_t X, size_t Y,
                                   const void *From, size_t Pitch,
                                   size_t RowBytes, size_t Rows,
                                   hipMemcpyKind Kind, hipStream_t Where) {
  return api([&] {
    copy(toArray(To, {X, Y, 0}, From, Pitch, {RowBytes, Rows, 1}, Kind), Where,
         Mode::Async);
  });
}

hipError_t hipMemcpy2DFromArray(void *To, size_t Pitch, hipArray_const_t From,
                                size_t X, size_t Y, size_t RowBytes,
                                size_t Rows, hipMemcpyKind Kind) {
  return api([&] {
    copy(reversed(
             toArray(From, {X, Y, 0}, To, Pitch, {RowBytes, Rows, 1}, Kind)),
         nullptr, Mode::Sync);
  });
}

hipError_t hipMemcpy2DFromArrayAsync(void *To, size_t Pitch,
                                     hipArray_const_t From, size_t X, size_t Y,
                                     size_t RowBytes, size_t Rows,
                                     hipMemcpyKind Kind, hipStream_t Where) {
  return api([&] {
    copy(reversed(
             toArray(From, {X, Y, 0}, To, Pitch, {RowBytes, Rows, 1}, Kind)),
         Where, Mode::Async);
  });
}

/// Bytes that may run on into the next rows.
static char *bytesIn(hipArray_const_t Handle, size_t X, size_t Y,
                     size_t Bytes) {
  std::shared_ptr<Array> A = arrayOf(Handle);
  size_t Offset = checkedAdd(X, checkedMultiply(Y, A->rows().pitch));
  require(checkedAdd(Offset, Bytes) <= A->Texels->Size,
          "the copy runs past the end of the array");
  return A->Texels->Start + Offset;
}

hipError_t hipMemcpyToArray(hipArray_t To, size_t X, size_t Y, const void *From,
                            size_t Bytes, hipMemcpyKind Kind) {
  return api([&] {
    copy(plainCopy(bytesIn(To, X, Y, Bytes), From, Bytes, Kind), nullptr,
         Mode::Sync);
  });
}

hipError_t hipMemcpyFromArray(void *To, hipArray_const_t From, size_t X,
                              size_t Y, size_t Bytes, hipMemcpyKind Kind) {
  return api([&] {
    copy(plainCopy(To, bytesIn(From, X, Y, Bytes), Bytes, Kind), nullptr,
         Mode::Sync);
  });
}
