// A texture or a surface object is the device's address of an offload::Texture.

#include "Array.h"
#include "Lifetime.h"
#include "Scheduler.h"
#include "gpucc/Offload/Texture.h"

using namespace gpucc;
using namespace gpucc::hip;

namespace {

struct Object {
  hipResourceDesc Resource;
  hipTextureDesc Sampling;
  AllocationRef OnDevice;
};

class Objects {
public:
  void *add(const Object &O) {
    std::lock_guard Guard(Lock);
    ByAddress.emplace(O.OnDevice->Start, O);
    return O.OnDevice->Start;
  }
  Object get(const void *Handle, bool Removes = false) {
    std::lock_guard Guard(Lock);
    auto Found = ByAddress.find(Handle);
    require(Found != ByAddress.end(),
            "the object was never made, or has been destroyed");
    return Removes ? ByAddress.extract(Found).mapped() : Found->second;
  }

private:
  std::mutex Lock;
  std::map<const void *, Object> ByAddress;
};

} // namespace

static offload::Texture describeTexels(hipPitchedPtr Rows, hipExtent Extent,
                                       const hipChannelFormatDesc &Format) {
  size_t Bytes = texelBytes(Format);
  Extent.height = std::max<size_t>(Extent.height, 1);
  Extent.depth = std::max<size_t>(Extent.depth, 1);
  require(Extent.width && Extent.width <= INT32_MAX &&
              Extent.height <= MaxTexels,
          "the resource is empty or too large");
  require(uintptr_t(Rows.ptr) % Bytes == 0 && Rows.pitch % Bytes == 0,
          "the address or the pitch is not aligned for a texel");
  Region All(Rows, {}, {Extent.width * Bytes, Extent.height, Extent.depth});
  require(All.Home != nullptr, "the resource is not in an allocation");
  All.Home->requireVisibleToKernels();
  return {uintptr_t(All.Home->OnDevice) + All.Home->offsetOf(All.Start),
          All.RowPitch,
          All.SlicePitch,
          {int(Extent.width), int(Extent.height), int(Extent.depth)},
          channelsOf(Format),
          unsigned(Format.x / 8),
          unsigned(Format.f)};
}

static offload::Texture describeTexels(const hipResourceDesc &R) {
  switch (R.resType) {
  case hipResourceTypeArray: {
    std::shared_ptr<Array> A = arrayOf(R.res.array.array);
    return describeTexels(A->rows(), A->Extent, A->Format);
  }
  case hipResourceTypeLinear: {
    const auto &[Start, Format, Bytes] = R.res.linear;
    size_t Texels = Bytes / texelBytes(Format);
    return describeTexels(pitched(Start, Texels * texelBytes(Format)), {Texels},
                          Format);
  }
  case hipResourceTypePitch2D: {
    const auto &[Start, Format, Width, Height, Pitch] = R.res.pitch2D;
    return describeTexels(pitched(Start, Pitch), {Width, Height}, Format);
  }
  case hipResourceTypeMipmappedArray:
    fail(hipErrorNotSupported, "there are no mipmaps");
  }
  fail(hipErrorInvalidValue, "there is no such type of resource");
}

static void describeSampling(offload::Texture &T, const hipTextureDesc &How,
                             bool IsSampled) {
  if (How.sRGB)
    fail(hipErrorNotSupported, "there is no conversion from sRGB");
  bool IsFloat = T.Kind == offload::FloatChannels;
  T.NormalizesValues = How.readMode == hipReadModeNormalizedFloat && !IsFloat;
  require(!T.NormalizesValues || T.ChannelBytes < 4,
          "only integers of 8 and 16 bits can be read as floats");
  T.NormalizesCoordinates = IsSampled && How.normalizedCoords;
  T.IsLinear = IsSampled && How.filterMode == hipFilterModeLinear;
  require(!T.IsLinear || IsFloat || T.NormalizesValues,
          "a linear filter needs texels that are read as floats");
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    unsigned Mode = How.addressMode[Axis];
    require(Mode <= offload::Border, "there is no such address mode");
    // Only normalised coordinates repeat.
    T.Modes[Axis] = T.NormalizesCoordinates || Mode == offload::Border
                        ? Mode
                        : offload::ClampToEdge;
  }
}

static void *create(const hipResourceDesc *Resource,
                    const hipTextureDesc *Sampling) {
  require(Resource && Sampling, "a description is null");
  offload::Texture T = describeTexels(*Resource);
  describeSampling(T, *Sampling, Resource->resType != hipResourceTypeLinear);
  auto OnDevice = std::make_shared<Allocation>(MemoryKind::Device, sizeof T,
                                               currentDevice());
  OnDevice->write(0, &T, sizeof T);
  publish(OnDevice);
  return immortal<Objects>().add({*Resource, *Sampling, OnDevice});
}

static void destroy(const void *Handle) {
  if (!Handle)
    return;
  waitForAllDevices();
  withdraw(*immortal<Objects>().get(Handle, /*Removes=*/true).OnDevice);
}

hipError_t hipCreateTextureObject(hipTextureObject_t *Handle,
                                  const hipResourceDesc *Resource,
                                  const hipTextureDesc *Sampling,
                                  const hipResourceViewDesc *View) {
  return api([&] {
    if (View)
      fail(hipErrorNotSupported, "there are no views");
    hipTextureObject_t &Result = out(Handle);
    Result = static_cast<hipTextureObject_t>(create(Resource, Sampling));
  });
}

hipError_t hipDestroyTextureObject(hipTextureObject_t Handle) {
  return api([&] { destroy(Handle); });
}

hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc *Resource,
                                           hipTextureObject_t Handle) {
  return api([&] { out(Resource) = immortal<Objects>().get(Handle).Resource; });
}

hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc *Sampling,
                                          hipTextureObject_t Handle) {
  return api([&] { out(Sampling) = immortal<Objects>().get(Handle).Sampling; });
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t *Handle,
                                  const hipResourceDesc *Resource) {
  return api([&] {
    require(Resource && Resource->resType == hipResourceTypeArray,
            "a surface needs an array");
    hipTextureDesc Plain = {};
    hipSurfaceObject_t &Result = out(Handle);
    Result = static_cast<hipSurfaceObject_t>(create(Resource, &Plain));
  });
}

hipError_t hipDestroySurfaceObject(hipSurfaceObject_t Handle) {
  return api([&] { destroy(Handle); });
}
