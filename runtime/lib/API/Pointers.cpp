// Questions about memory, and hints for it.

#include "Allocations.h"
#include "Scheduler.h"

using namespace gpucc::hip;

hipError_t hipMemGetInfo(size_t *Free, size_t *Total) {
  return api([&] {
    const Device &D = currentDevice();
    if (Free)
      *Free = freeBytes(D);
    if (Total)
      *Total = D.MemoryBytes;
  });
}

static AllocationRef allocationAt(const void *Pointer,
                                  hipError_t Otherwise = hipErrorInvalidValue) {
  platform();
  AllocationRef A = findAllocation(Pointer);
  if (!A)
    fail(Otherwise);
  return A;
}

static AllocationRef hostAllocationAt(const void *Pointer) {
  AllocationRef A = allocationAt(Pointer);
  require(A->isVisibleToHost(), "this is device memory");
  return A;
}

hipError_t hipHostGetDevicePointer(void **Result, void *Host, unsigned Flags) {
  return api([&] {
    requireFlags(Flags, 0);
    AllocationRef A = hostAllocationAt(Host);
    A->requireVisibleToKernels();
    out(Result) = A->OnDevice + A->offsetOf(Host);
  });
}

hipError_t hipHostGetFlags(unsigned *Flags, void *Host) {
  return api([&] { out(Flags) = hostAllocationAt(Host)->Flags; });
}

static hipPointerAttribute_t attributesOf(const Allocation &A, void *Pointer) {
  bool IsManaged = A.Kind == MemoryKind::Managed;
  return {{IsManaged             ? hipMemoryTypeManaged
           : A.isVisibleToHost() ? hipMemoryTypeHost
                                 : hipMemoryTypeDevice},
          A.Owner.Ordinal,
          A.isVisibleToKernels() ? A.OnDevice + A.offsetOf(Pointer) : nullptr,
          A.isVisibleToHost() ? A.Start + A.offsetOf(Pointer) : nullptr,
          IsManaged,
          A.Flags};
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *Result,
                                   const void *Pointer) {
  return api([&] {
    platform();
    require(Pointer != nullptr, "the address is null");
    if (AllocationRef A = findAllocation(Pointer))
      out(Result) = attributesOf(*A, const_cast<void *>(Pointer));
    else
      out(Result) = {{hipMemoryTypeUnregistered}, hipInvalidDeviceId};
  });
}

hipError_t hipPointerGetAttribute(void *Result, hipPointer_attribute Which,
                                  hipDeviceptr_t Pointer) {
  return api([&] {
    AllocationRef A = allocationAt(Pointer);
    hipPointerAttribute_t All = attributesOf(*A, Pointer);
    auto Give = [&](auto Value) {
      out(static_cast<decltype(Value) *>(Result)) = Value;
    };
    switch (Which) {
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return Give(All.type);
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
      return Give(All.devicePointer);
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
      return Give(All.hostPointer);
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
      return Give(All.isManaged);
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      return Give(All.device);
    case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return Give(static_cast<char *>(Pointer) - A->offsetOf(Pointer));
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
      return Give(A->Size);
    }
    fail(hipErrorInvalidValue, "there is no such attribute");
  });
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t *Start, size_t *Bytes,
                                 hipDeviceptr_t Pointer) {
  return api([&] {
    AllocationRef A = allocationAt(Pointer, hipErrorNotFound);
    if (Start)
      *Start = static_cast<char *>(Pointer) - A->offsetOf(Pointer);
    if (Bytes)
      *Bytes = A->Size;
  });
}

hipError_t hipMemPtrGetInfo(void *Pointer, size_t *Bytes) {
  return api([&] { out(Bytes) = allocationAt(Pointer)->Size; });
}

// Fine-grained memory is coherent wherever it lies, and the driver places it.
// So a hint is checked, and has no other effect.

static void checkHint(const void *Pointer, size_t Bytes, int Ordinal) {
  if (Ordinal != hipCpuDeviceId)
    device(Ordinal);
  require(findRange(Pointer, Bytes) || platform().SharesEverything,
          "this is not managed memory");
}

hipError_t hipMemAdvise(const void *Pointer, size_t Bytes,
                        hipMemoryAdvise Advice, int Ordinal) {
  return api([&] {
    require(Bytes != 0, "the range is empty");
    bool NamesDevice = Advice == hipMemAdviseSetPreferredLocation ||
                       Advice == hipMemAdviseSetAccessedBy ||
                       Advice == hipMemAdviseUnsetAccessedBy;
    checkHint(Pointer, Bytes, NamesDevice ? Ordinal : hipCpuDeviceId);
  });
}

hipError_t hipMemPrefetchAsync(const void *Pointer, size_t Bytes, int Ordinal,
                               hipStream_t Where) {
  return api([&] {
    streamOf(Where);
    require(Bytes != 0, "the range is empty");
    checkHint(Pointer, Bytes, Ordinal);
  });
}

hipError_t hipStreamAttachMemAsync(hipStream_t Where, void *Pointer,
                                   size_t Bytes, unsigned Flags) {
  return api([&] {
    streamOf(Where);
    requireFlags(Flags,
                 hipMemAttachGlobal | hipMemAttachHost | hipMemAttachSingle);
    checkHint(Pointer, Bytes, hipCpuDeviceId);
  });
}
