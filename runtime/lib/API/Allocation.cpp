// Allocating, registering and freeing memory.

#include "Capture.h"

using namespace gpucc::hip;

static void allocate(void **Pointer, MemoryKind Kind, size_t Bytes,
                     unsigned Flags = 0, Device &D = currentDevice()) {
  out(Pointer) = nullptr;
  if (!Bytes)
    return;
  auto New = std::make_shared<Allocation>(Kind, Bytes, D);
  New->Flags = Flags;
  publish(New);
  *Pointer = New->Start;
}

hipError_t hipMalloc(void **Pointer, size_t Bytes) {
  return api([&] { allocate(Pointer, MemoryKind::Device, Bytes); });
}

hipError_t hipExtMallocWithFlags(void **Pointer, size_t Bytes, unsigned Flags) {
  return api([&] {
    requireFlags(Flags, hipDeviceMallocUncached);
    allocate(Pointer, Flags ? MemoryKind::Managed : MemoryKind::Device, Bytes,
             Flags);
  });
}

hipError_t hipMallocAsync(void **Pointer, size_t Bytes, hipStream_t Where) {
  return api([&] {
    allocate(Pointer, MemoryKind::Device, Bytes, 0, streamOf(Where)->Owner);
  });
}

hipError_t hipMallocManaged(void **Pointer, size_t Bytes, unsigned Flags) {
  return api([&] {
    require(Flags == hipMemAttachGlobal || Flags == hipMemAttachHost,
            "the flags are not valid");
    allocate(Pointer, MemoryKind::Managed, Bytes, Flags);
  });
}

static size_t allocateRows(void **Pointer, size_t RowBytes, size_t Rows) {
  constexpr size_t Step = Allocation::DefaultAlignment;
  size_t Pitch = checkedAdd(RowBytes, Step - 1) / Step * Step;
  allocate(Pointer, MemoryKind::Device, checkedMultiply(Pitch, Rows));
  return Pitch;
}

hipError_t hipMallocPitch(void **Pointer, size_t *Pitch, size_t RowBytes,
                          size_t Rows) {
  return api([&] {
    size_t &Result = out(Pitch);
    Result = allocateRows(Pointer, RowBytes, Rows);
  });
}

hipError_t hipMemAllocPitch(hipDeviceptr_t *Pointer, size_t *Pitch,
                            size_t RowBytes, size_t Rows, unsigned) {
  return hipMallocPitch(Pointer, Pitch, RowBytes, Rows);
}

hipError_t hipMalloc3D(hipPitchedPtr *Result, hipExtent Extent) {
  return api([&] {
    out(Result) = {nullptr, 0, Extent.width, Extent.height};
    Result->pitch = allocateRows(&Result->ptr, Extent.width,
                                 checkedMultiply(Extent.height, Extent.depth));
  });
}

hipError_t hipHostMalloc(void **Pointer, size_t Bytes, unsigned Flags) {
  return api([&] {
    constexpr unsigned Coherence =
        hipHostMallocCoherent | hipHostMallocNonCoherent;
    requireFlags(Flags, hipHostMallocPortable | hipHostMallocMapped |
                            hipHostMallocWriteCombined | hipHostMallocNumaUser |
                            Coherence);
    require((Flags & Coherence) != Coherence,
            "memory cannot be both coherent and not");
    if (Flags & hipHostMallocMapped && !platform().MapsBuffers)
      currentDevice().lacks(platform().BuffersFeature, "mapped memory");
    allocate(Pointer, MemoryKind::Pinned, Bytes, Flags);
  });
}

hipError_t hipHostAlloc(void **Pointer, size_t Bytes, unsigned Flags) {
  return hipHostMalloc(Pointer, Bytes, Flags);
}

hipError_t hipMallocHost(void **Pointer, size_t Bytes) {
  return hipHostMalloc(Pointer, Bytes, hipHostMallocDefault);
}

hipError_t hipMemAllocHost(void **Pointer, size_t Bytes) {
  return hipHostMalloc(Pointer, Bytes, hipHostMallocDefault);
}

/// Takes the allocation that starts at \p Pointer out of the table. As on AMD's
/// GPUs, any of the functions that free can free any kind.
static AllocationRef takeAllocation(void *Pointer) {
  platform();
  if (!Pointer)
    return nullptr;
  AllocationRef A = findAllocation(Pointer);
  if (!A || A->Start != Pointer || A->BelongsToModule ||
      A->Kind == MemoryKind::Registered || !withdraw(*A))
    fail(hipErrorInvalidValue,
         hex(Pointer) +
             " is not the start of an allocation, or has been freed");
  return A;
}

/// Any stream of any device may be using the memory.
static void releaseWhenIdle(const AllocationRef &A) {
  if (!A)
    return;
  try {
    waitForAllDevices();
  } catch (const Error &) {
    publish(A);
    throw;
  }
}

hipError_t hipFree(void *Pointer) {
  return api([&] { releaseWhenIdle(takeAllocation(Pointer)); });
}

hipError_t hipHostFree(void *Pointer) {
  return api([&] { releaseWhenIdle(takeAllocation(Pointer)); });
}

hipError_t hipFreeHost(void *Pointer) { return hipHostFree(Pointer); }

hipError_t hipFreeAsync(void *Pointer, hipStream_t Where) {
  return api([&] {
    std::shared_ptr<Stream> S = streamOf(Where);
    AllocationRef A = takeAllocation(Pointer);
    if (!A || hasShutDown())
      return;
    if (!isCaptured(*S))
      return releaseAfter(S->submit(Marker()), A);
    // Each launch of the graph uses it again.
    publish(A);
    keepInCapture(*S, {nullptr, [A](void *) { withdraw(*A); }});
  });
}

hipError_t hipHostRegister(void *Pointer, size_t Bytes, unsigned Flags) {
  return api([&] {
    require(Pointer && Bytes, "the range is empty");
    checkedAdd(uintptr_t(Pointer), Bytes);
    requireFlags(Flags, hipHostRegisterPortable | hipHostRegisterMapped |
                            hipHostRegisterIoMemory | hipHostRegisterReadOnly);
    auto New = std::make_shared<Allocation>(Pointer, Bytes, currentDevice());
    New->Flags = Flags;
    if (Flags & hipHostRegisterMapped)
      New->requireVisibleToKernels();
    if (!publish(New))
      fail(hipErrorHostMemoryAlreadyRegistered);
  });
}

hipError_t hipHostUnregister(void *Pointer) {
  return api([&] {
    platform();
    require(Pointer != nullptr, "the address is null");
    AllocationRef A = findAllocation(Pointer);
    if (!A || A->Kind != MemoryKind::Registered || A->Start != Pointer ||
        !withdraw(*A))
      fail(hipErrorHostMemoryNotRegistered);
    releaseWhenIdle(A);
  });
}
