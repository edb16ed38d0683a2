// A driver chooses a buffer's device address, so the host's mapping has to
// follow it there if the two are to be one. Where the address is taken on the
// host, the block is held while another is asked for.

#include "Blocks.h"
#include "gpucc/Offload/ShaderABI.h"
#include <algorithm>
#include <optional>
#include <sys/mman.h>

namespace gpucc::hip::vk {
namespace {

/// How the host comes to have a block at its device address.
enum class Way {
  /// The driver maps it there of its own accord.
  AsMapped,
  /// The driver maps it where it is told to.
  Placed,
  /// The driver imports shared pages, which are then mapped a second time.
  Aliased,
};

using BlockRef = std::unique_ptr<Block>;

constexpr VkMemoryPropertyFlags Coherent =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
constexpr VkMemoryPropertyFlags Cached =
    Coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
constexpr auto FromHost =
    VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;
/// Blocks are multiples of this, so that they are whole pages.
constexpr uint64_t Granule = 65536;
/// No allocator finds room for so much among the pages that it has.
constexpr uint64_t LargeBytes = 64 << 20;
constexpr unsigned MaxAttempts = 8;

} // namespace

static Way WayToUnify = Way::AsMapped;

Block::~Block() {
  if (hasShutDown()) {
    OnHost.release();
    return;
  }
  VK.DestroyBuffer(context().Handle, Buffer, nullptr);
  VK.FreeMemory(context().Handle, Storage, nullptr);
  if (Backing)
    munmap(Backing, Size);
}

static VkPhysicalDeviceMemoryProperties memoryOf(const vulkan::Connection &C) {
  VkPhysicalDeviceMemoryProperties Memory = {};
  C.VK.GetPhysicalDeviceMemoryProperties(C.Physical, &Memory);
  return Memory;
}

uint64_t deviceMemoryOf(const vulkan::Connection &C) {
  VkPhysicalDeviceMemoryProperties Memory = memoryOf(C);
  uint64_t Most = 0;
  for (uint32_t I = 0; I < Memory.memoryHeapCount; ++I)
    if (Memory.memoryHeaps[I].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
      Most = std::max(Most, Memory.memoryHeaps[I].size);
  return Most;
}

uint64_t maxBlockBytes() {
  const Context &C = context();
  VkPhysicalDeviceMaintenance3Properties Memory = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
  C.Driver->ask(Memory);
  VkPhysicalDeviceMaintenance4Properties Buffers = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES, nullptr,
      UINT64_MAX};
  if (C.Profile.has("maintenance4"))
    C.Driver->ask(Buffers);
  return std::min(Memory.maxMemoryAllocationSize, Buffers.maxBufferSize) &
         -Granule;
}

/// The best of the \p Allowed types whose heap can hold \p Size bytes.
static std::optional<uint32_t>
typeFor(const VkPhysicalDeviceMemoryProperties &Memory, uint32_t Allowed,
        uint64_t Size, bool ForHost) {
  constexpr VkMemoryPropertyFlags Local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  VkMemoryPropertyFlags Needed = ForHost ? Coherent : Local;
  std::optional<uint32_t> Best;
  std::tuple<bool, bool, uint64_t> BestMerit;
  for (uint32_t I = 0; I < Memory.memoryTypeCount; ++I) {
    auto [Flags, Heap] = Memory.memoryTypes[I];
    uint64_t Room = Memory.memoryHeaps[Heap].size;
    // Any other flag needs a feature.
    if (!(Allowed >> I & 1) || (Flags & Needed) != Needed ||
        Flags & ~(Cached | Local) || Size > Room)
      continue;
    std::tuple Merit(ForHost && (Flags & Cached) == Cached,
                     ForHost && !(Flags & Local), Room);
    if (!Best || Merit > BestMerit) {
      Best = I;
      BestMerit = Merit;
    }
  }
  return Best;
}

static bool succeeds(VkResult Code, const char *Action) {
  if (isOutOfMemory(Code) || Code == VK_ERROR_MEMORY_MAP_FAILED ||
      Code == VK_ERROR_INVALID_EXTERNAL_HANDLE)
    return false;
  check(Code, Action);
  return true;
}

static uint32_t typesToImport(void *Pages) {
  VkMemoryHostPointerPropertiesEXT Can = {
      VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
  return VK.GetMemoryHostPointerPropertiesEXT(context().Handle, FromHost, Pages,
                                              &Can) == VK_SUCCESS
             ? Can.memoryTypeBits
             : 0;
}

/// Gives \p B its buffer, memory and address. If it has a mapping, the memory
/// is imported from there. Returns the memory's properties.
static std::optional<VkMemoryPropertyFlags> create(Block &B, bool ForHost) {
  VkDevice On = context().Handle;
  VkExternalMemoryBufferCreateInfo External = {
      VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, nullptr, FromHost};
  VkBufferCreateInfo Shape = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                              B.Mapping ? &External : nullptr, 0, B.Size,
                              VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                  VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                  VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  VkBuffer Buffer = VK_NULL_HANDLE;
  if (!succeeds(VK.CreateBuffer(On, &Shape, nullptr, &Buffer), "make a buffer"))
    return std::nullopt;
  B.Buffer = Buffer;

  VkMemoryRequirements Needs = {};
  VK.GetBufferMemoryRequirements(On, B.Buffer, &Needs);
  if (B.Mapping)
    Needs.memoryTypeBits &= Needs.size > B.Size ? 0 : typesToImport(B.Mapping);
  Needs.size = std::max(Needs.size, B.Size);
  VkPhysicalDeviceMemoryProperties Memory = memoryOf(*context().Driver);
  std::optional<uint32_t> Type =
      typeFor(Memory, Needs.memoryTypeBits, Needs.size, ForHost);
  if (!Type)
    return std::nullopt;

  VkImportMemoryHostPointerInfoEXT Import = {
      VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, nullptr, FromHost,
      B.Mapping};
  VkMemoryAllocateFlagsInfo Flags = {
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      B.Mapping ? &Import : nullptr, VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateInfo Info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &Flags,
                               Needs.size, *Type};
  VkDeviceMemory Storage = VK_NULL_HANDLE;
  VkResult Status = VK.AllocateMemory(On, &Info, nullptr, &Storage);
  // Drivers differ in how they refuse pages.
  if (B.Mapping ? Status != VK_SUCCESS : !succeeds(Status, "allocate memory"))
    return std::nullopt;
  B.Storage = Storage;
  if (!succeeds(VK.BindBufferMemory(On, B.Buffer, B.Storage, 0), "bind memory"))
    return std::nullopt;

  VkBufferDeviceAddressInfo Of = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                  nullptr, B.Buffer};
  B.Address = VK.GetBufferDeviceAddress(On, &Of);
  for (uint64_t End : {B.Address, B.Address + B.Size})
    if (End >> 56 == offload::LogicalPointerTag)
      fail(hipErrorOutOfMemory,
           "the driver has given the address " + hex(pointerTo(B.Address)) +
               ", which a kernel would take for shared or private memory");
  return Memory.memoryTypes[*Type].propertyFlags;
}

static BlockRef allocated(uint64_t Size, bool ForHost, bool Maps) {
  auto B = std::make_unique<Block>();
  B->Size = Size;
  std::optional<VkMemoryPropertyFlags> Flags = create(*B, ForHost);
  if (!Flags)
    return nullptr;
  void *Mapping = nullptr;
  if (Maps && (ForHost || (*Flags & Cached) == Cached) &&
      !succeeds(VK.MapMemory(context().Handle, B->Storage, 0, VK_WHOLE_SIZE, 0,
                             &Mapping),
                "map memory"))
    return nullptr;
  B->Mapping = static_cast<char *>(Mapping);
  return B;
}

/// Zero if the driver imports nothing.
static uint64_t importAlignment() {
  VkPhysicalDeviceExternalMemoryHostPropertiesEXT P = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_MEMORY_HOST_PROPERTIES_EXT};
  if (context().Profile.has("VK_EXT_external_memory_host"))
    context().Driver->ask(P);
  return P.minImportedHostPointerAlignment;
}

static BlockRef withSharedPages(uint64_t Size) {
  void *Pages = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Pages == MAP_FAILED)
    return nullptr;
  auto B = std::make_unique<Block>();
  B->Size = Size;
  B->Mapping = static_cast<char *>(B->Backing = Pages);
  if (uintptr_t(Pages) % importAlignment() || !create(*B, /*ForHost=*/true))
    return nullptr;
  return B;
}

/// Whether the driver has the host's addresses for its own, as that of a CPU
/// does. Then its memory appears in the process where there was none.
static bool driverMapsItsMemory() {
  static const bool Answer = [] {
    std::vector<HostRange> Before = rangesInUse();
    BlockRef B = allocated(LargeBytes, /*ForHost=*/false, /*Maps=*/false);
    return B && !B->range().overlapsAny(Before) &&
           B->range().overlapsAny(rangesInUse());
  }();
  return Answer;
}

static bool isUnified(const Block &B) {
  return uintptr_t(B.Mapping) == B.Address;
}

/// The first block of \p Make whose address the host does not use.
template <typename Function> static BlockRef withFreeAddress(Function Make) {
  std::vector<BlockRef> Held;
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    BlockRef B = Make();
    if (!B || isUnified(*B) || B->OnHost.take(B->range()) ||
        driverMapsItsMemory())
      return B;
    Held.push_back(std::move(B));
    // The next address may lie in the same memory of the host's.
    Held.push_back(allocated(std::min(Granule << 2 * Attempt, maxBlockBytes()),
                             /*ForHost=*/false, /*Maps=*/false));
  }
  fail(hipErrorOutOfMemory, "the driver gives only addresses at which the host "
                            "has memory, so the two could not be told apart");
}

static void place(Block &B) {
  VkPhysicalDeviceMapMemoryPlacedPropertiesEXT P = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAP_MEMORY_PLACED_PROPERTIES_EXT};
  context().Driver->ask(P);
  VkMemoryRequirements Needs = {};
  VK.GetBufferMemoryRequirements(context().Handle, B.Buffer, &Needs);
  // All of the memory is mapped, and no more than the block is reserved.
  if ((B.Address | B.Size) % P.minPlacedMemoryMapAlignment ||
      Needs.size > B.Size)
    return;
  VkMemoryMapPlacedInfoEXT Where = {
      VK_STRUCTURE_TYPE_MEMORY_MAP_PLACED_INFO_EXT, nullptr,
      pointerTo(B.Address)};
  VkMemoryMapInfoKHR Info = {VK_STRUCTURE_TYPE_MEMORY_MAP_INFO_KHR,
                             &Where,
                             VK_MEMORY_MAP_PLACED_BIT_EXT,
                             B.Storage,
                             0,
                             VK_WHOLE_SIZE};
  void *Mapping = nullptr;
  if (!succeeds(VK.MapMemory2KHR(context().Handle, &Info, &Mapping),
                "map memory"))
    return;
  B.Mapping = static_cast<char *>(Mapping);
  B.OnHost.release();
}

static void alias(Block &B) {
  // With an old size of zero, the old mapping stays.
  if (mremap(B.Backing, 0, B.Size, MREMAP_MAYMOVE | MREMAP_FIXED,
             pointerTo(B.Address)) != MAP_FAILED)
    B.Mapping = pointerTo(B.Address);
}

static BlockRef unified(uint64_t Size, Way How) {
  BlockRef B = withFreeAddress([&] {
    return How == Way::Aliased
               ? withSharedPages(Size)
               : allocated(Size, /*ForHost=*/true, How == Way::AsMapped);
  });
  if (B && How != Way::AsMapped && B->OnHost.is(B->range()))
    (How == Way::Placed ? place : alias)(*B);
  return B && isUnified(*B) ? std::move(B) : nullptr;
}

bool findWayToUnify() {
  auto Works = [](Way How) { return bool(unified(Granule, WayToUnify = How)); };
  return Works(Way::AsMapped) ||
         (context().Profile.has("memoryMapPlaced") && Works(Way::Placed)) ||
         (importAlignment() && Works(Way::Aliased));
}

std::unique_ptr<Block> makeBlock(uint64_t Size, Use For) {
  Size = roundUp(Size, Granule);
  if (For == Use::Unified)
    return unified(Size, WayToUnify);
  return withFreeAddress(
      [&] { return allocated(Size, For == Use::Host, /*Maps=*/true); });
}

std::unique_ptr<Block> importBlock(char *Start, size_t Size) {
  uint64_t Alignment = importAlignment();
  if (!Alignment || Size > maxBlockBytes() - 2 * Alignment)
    return nullptr;
  return withFreeAddress([&]() -> BlockRef {
    auto B = std::make_unique<Block>();
    B->Mapping = Start - uintptr_t(Start) % Alignment;
    B->Size = roundUp(Start + Size - B->Mapping, Alignment);
    return create(*B, /*ForHost=*/true) ? std::move(B) : nullptr;
  });
}

} // namespace gpucc::hip::vk
