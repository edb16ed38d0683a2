// A heap on the device and one on the host. Both are ranges of one sparse file,
// which lavapipe imports, and which is mapped a second time for the host.

#include "Layer.h"
#include <fcntl.h>
#include <map>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>

namespace discrete {
namespace {

enum MemoryType { OnDevice, Uncached, Cached, TypeCount };
constexpr uint64_t FileBytes = uint64_t(256) << 30;

struct Allocation {
  uint64_t Offset, Size;
  bool IsOnDevice;
  void *Mapping = nullptr;
};

struct Heaps {
  Heaps();

  std::mutex Lock;
  int File = memfd_create("discrete", MFD_CLOEXEC);
  char *Base = nullptr;
  /// No range is used twice.
  uint64_t End = 0, UsedOnDevice = 0;
  std::map<VkDeviceMemory, Allocation> Allocations;
};

} // namespace

uint64_t addressShift() {
  std::string Kind = option("ADDRESSES");
  return Kind == "high"     ? -(uint64_t(1) << 47)
         : Kind == "tagged" ? uint64_t(0x40) << 56
                            : -(uint64_t(1) << 46);
}

Heaps::Heaps() {
  void *Start = ftruncate(File, FileBytes)
                    ? MAP_FAILED
                    : mmap(nullptr, FileBytes, PROT_READ | PROT_WRITE,
                           MAP_SHARED | MAP_NORESERVE, File, 0);
  if (Start == MAP_FAILED)
    refuse("cannot make the heaps");
  Base = static_cast<char *>(Start);
  if (uint64_t Taken = number("TAKEN", 0);
      Taken &&
      mmap(Base + int64_t(addressShift()), Taken, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE,
           -1, 0) == MAP_FAILED)
    refuse("cannot take the device's addresses");
}

static Heaps &heaps() {
  static Heaps *All = new Heaps;
  return *All;
}

void GetPhysicalDeviceMemoryProperties(VkPhysicalDevice,
                                       VkPhysicalDeviceMemoryProperties *P) {
  constexpr VkMemoryPropertyFlags Mapped = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  *P = {TypeCount,
        {{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
         {Mapped, 1},
         {Mapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1}},
        2,
        {{HeapBytes, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}, {HeapBytes, 0}}};
}

void GetPhysicalDeviceMemoryProperties2(VkPhysicalDevice D,
                                        VkPhysicalDeviceMemoryProperties2 *P) {
  GetPhysicalDeviceMemoryProperties(D, &P->memoryProperties);
}

VkResult CreateBuffer(VkDevice D, const VkBufferCreateInfo *Given,
                      const VkAllocationCallbacks *Allocator, VkBuffer *Made) {
  VkExternalMemoryBufferCreateInfo External = {
      VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, Given->pNext,
      VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT};
  VkBufferCreateInfo Info = *Given;
  // lavapipe takes no more. Kernels can reach the rest, and copies cannot.
  Info.size = std::min<uint64_t>(Info.size, INT32_MAX);
  if (!find<VkExternalMemoryBufferCreateInfo>(Given, External.sType))
    Info.pNext = &External;
  return Next.CreateBuffer(D, &Info, Allocator, Made);
}

void GetBufferMemoryRequirements(VkDevice D, VkBuffer B,
                                 VkMemoryRequirements *Needs) {
  Next.GetBufferMemoryRequirements(D, B, Needs);
  Needs->memoryTypeBits = (1 << TypeCount) - 1;
}

VkResult
GetMemoryHostPointerPropertiesEXT(VkDevice, VkExternalMemoryHandleTypeFlagBits,
                                  const void *,
                                  VkMemoryHostPointerPropertiesEXT *P) {
  P->memoryTypeBits = 1 << Cached;
  return fault("vkGetMemoryHostPointerPropertiesEXT");
}

VkResult AllocateMemory(VkDevice D, const VkMemoryAllocateInfo *Given,
                        const VkAllocationCallbacks *Allocator,
                        VkDeviceMemory *Made) {
  if (VkResult Status = fault("vkAllocateMemory"))
    return Status;
  VkMemoryAllocateInfo Info = *Given;
  Info.memoryTypeIndex = 0;
  if (find<VkImportMemoryHostPointerInfoEXT>(
          Given, VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT))
    return Next.AllocateMemory(D, &Info, Allocator, Made);

  Heaps &H = heaps();
  std::lock_guard Guard(H.Lock);
  Allocation New = {H.End, (Given->allocationSize + 4095) & -4096,
                    Given->memoryTypeIndex == OnDevice};
  if (H.End + New.Size > FileBytes ||
      (New.IsOnDevice &&
       H.UsedOnDevice + New.Size > number("MEMORY", HeapBytes)))
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  VkImportMemoryHostPointerInfoEXT Import = {
      VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, Given->pNext,
      VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT,
      H.Base + New.Offset};
  Info.pNext = &Import;
  Info.allocationSize = New.Size;
  if (VkResult Status = Next.AllocateMemory(D, &Info, Allocator, Made))
    return Status;
  H.End += New.Size;
  H.UsedOnDevice += New.IsOnDevice ? New.Size : 0;
  H.Allocations[*Made] = New;
  trace(New.IsOnDevice ? "allocation on the device" : "allocation on the host");
  return VK_SUCCESS;
}

void FreeMemory(VkDevice D, VkDeviceMemory M,
                const VkAllocationCallbacks *Allocator) {
  Heaps &H = heaps();
  std::lock_guard Guard(H.Lock);
  Next.FreeMemory(D, M, Allocator);
  auto Entry = H.Allocations.extract(M);
  if (!Entry)
    return;
  const Allocation &A = Entry.mapped();
  if (A.Mapping)
    munmap(A.Mapping, A.Size);
  fallocate(H.File, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, A.Offset,
            A.Size);
  H.UsedOnDevice -= A.IsOnDevice ? A.Size : 0;
}

static VkResult map(VkDeviceMemory M, VkDeviceSize Offset, void *Place,
                    void **Out) {
  Heaps &H = heaps();
  std::lock_guard Guard(H.Lock);
  auto Entry = H.Allocations.find(M);
  if (Entry == H.Allocations.end() || Entry->second.IsOnDevice)
    refuse("this memory cannot be mapped");
  Allocation &A = Entry->second;
  void *Start = mmap(Place, A.Size, PROT_READ | PROT_WRITE,
                     MAP_SHARED | (Place ? MAP_FIXED : 0), H.File, A.Offset);
  if (Start == MAP_FAILED)
    return VK_ERROR_MEMORY_MAP_FAILED;
  *Out = static_cast<char *>(A.Mapping = Start) + Offset;
  return VK_SUCCESS;
}

VkResult MapMemory(VkDevice, VkDeviceMemory M, VkDeviceSize Offset,
                   VkDeviceSize, VkMemoryMapFlags, void **Out) {
  return map(M, Offset, nullptr, Out);
}

VkResult MapMemory2KHR(VkDevice, const VkMemoryMapInfoKHR *Info, void **Out) {
  auto *Where = find<VkMemoryMapPlacedInfoEXT>(
      Info, VK_STRUCTURE_TYPE_MEMORY_MAP_PLACED_INFO_EXT);
  return map(Info->memory, Info->offset,
             Where ? Where->pPlacedAddress : nullptr, Out);
}

VkDeviceAddress GetBufferDeviceAddress(VkDevice D,
                                       const VkBufferDeviceAddressInfo *Info) {
  return Next.GetBufferDeviceAddress(D, Info) + addressShift();
}

} // namespace discrete
