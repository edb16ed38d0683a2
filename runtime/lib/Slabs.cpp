#include "Slabs.h"
#include "Lifetime.h"
#include <algorithm>
#include <map>
#include <set>

namespace gpucc::hip {
namespace {

/// A program with no more than this has nothing to gain from slabs.
constexpr size_t FewAllocations = 64;
constexpr size_t MaxSlotBytes = size_t(4) << 20;
constexpr size_t MaxSlabBytes = size_t(256) << 20;

struct Slab {
  char *Base;
  size_t Slots;
  std::vector<char *> Free;
};

/// The slabs that have slots of one size and kind.
struct SizeClass {
  size_t Slots = 0;
  std::set<std::shared_ptr<Slab>> WithRoom;
};

struct Pool {
  std::mutex Lock;
  size_t SlabCount = 0;
  std::map<std::tuple<const Device *, cl_svm_mem_flags, size_t>, SizeClass>
      Classes;
};

} // namespace

/// Keeps three leading bits, which wastes at most a quarter.
static size_t slotBytesFor(size_t Size) {
  size_t Step = 1;
  while (Size / Step >= 8)
    Step *= 2;
  return (Size + Step - 1) / Step * Step;
}

static void giveBack(SizeClass &Class, const std::shared_ptr<Slab> &Home,
                     char *Slot) {
  Pool &P = immortal<Pool>();
  std::unique_lock Guard(P.Lock);
  Home->Free.push_back(Slot);
  if (Home->Free.size() < Home->Slots)
    return (void)Class.WithRoom.insert(Home);
  Class.WithRoom.erase(Home);
  Class.Slots -= Home->Slots;
  --P.SlabCount;
  Guard.unlock();
  if (!hasShutDown())
    CL.clSVMFree(platform().Context, Home->Base);
}

SharedMemory allocateShared(size_t Size, cl_svm_mem_flags Flags,
                            const Device &Owner) {
  Pool &P = immortal<Pool>();
  std::lock_guard Guard(P.Lock);
  bool IsSmall = Size <= MaxSlotBytes;
  size_t SlotBytes = IsSmall ? slotBytesFor(Size) : Size;
  SizeClass &Class = P.Classes[{&Owner, Flags, IsSmall ? SlotBytes : 0}];

  if (Class.WithRoom.empty()) {
    size_t Slots = 1;
    if (IsSmall && P.SlabCount >= FewAllocations)
      Slots = std::max(Slots, std::min(Class.Slots, MaxSlabBytes / SlotBytes));
    void *Base = nullptr;
    // Where memory is short, a smaller slab may still fit.
    while (Slots && !(Base = CL.clSVMAlloc(platform().Context, Flags,
                                           Slots * SlotBytes, 0)))
      Slots /= 2;
    if (!Base)
      return {};
    auto New = std::make_shared<Slab>(Slab{static_cast<char *>(Base), Slots});
    New->Free.reserve(Slots);
    for (size_t I = Slots; I > 0; --I)
      New->Free.push_back(New->Base + (I - 1) * SlotBytes);
    Class.WithRoom.insert(New);
    Class.Slots += Slots;
    ++P.SlabCount;
  }

  std::shared_ptr<Slab> Home = *Class.WithRoom.begin();
  char *Slot = Home->Free.back();
  Home->Free.pop_back();
  if (Home->Free.empty())
    Class.WithRoom.erase(Home);
  return {{Slot, [&Class, Home](char *Own) { giveBack(Class, Home, Own); }},
          Home->Base};
}

} // namespace gpucc::hip
