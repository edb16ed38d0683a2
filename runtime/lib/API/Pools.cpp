// Each device has one pool, from which hipMallocAsync allocates. It gives
// memory back as soon as a stream has freed it, which any release threshold
// allows.

#include "Allocations.h"

using namespace gpucc::hip;

static hipMemPool_t poolOf(Device &D) {
  return reinterpret_cast<hipMemPool_t>(&D.ReleaseThreshold);
}

static Device &ownerOf(hipMemPool_t Pool) {
  for (const std::unique_ptr<Device> &D : platform().Devices)
    if (poolOf(*D) == Pool)
      return *D;
  fail(hipErrorInvalidValue, hex(Pool) + " is not a pool");
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *Pool, int Ordinal) {
  return api([&] { out(Pool) = poolOf(device(Ordinal)); });
}

hipError_t hipDeviceGetMemPool(hipMemPool_t *Pool, int Ordinal) {
  return hipDeviceGetDefaultMemPool(Pool, Ordinal);
}

static std::atomic<uint64_t> &attribute(hipMemPool_t Pool,
                                        hipMemPoolAttr Which) {
  require(Which == hipMemPoolAttrReleaseThreshold,
          "there is no such attribute");
  return ownerOf(Pool).ReleaseThreshold;
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t Pool, hipMemPoolAttr Which,
                                  void *Value) {
  return api(
      [&] { out(static_cast<uint64_t *>(Value)) = attribute(Pool, Which); });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t Pool, hipMemPoolAttr Which,
                                  void *Value) {
  return api([&] {
    require(Value != nullptr, "the value is null");
    attribute(Pool, Which) = *static_cast<uint64_t *>(Value);
  });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t Pool, size_t) {
  return api([&] {
    ownerOf(Pool);
    releaseFinished();
  });
}
