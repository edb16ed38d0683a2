#include "Slabs.h"
#include "Events.h"
#include "Lifetime.h"
#include <algorithm>
#include <map>
#include <set>

namespace gpucc::hip::cl {
namespace {

/// A program with no more than this has nothing to gain from slabs.
constexpr size_t FewAllocations = 64;
constexpr size_t MaxSlotBytes = size_t(4) << 20;
constexpr size_t MaxSlabBytes = size_t(256) << 20;

struct SlottedSlab : Slab {
  SlottedSlab(void *Start, size_t Slots, size_t SlotBytes)
      : Slab(static_cast<char *>(Start), Slots * SlotBytes), Slots(Slots) {
    Free.reserve(Slots);
    for (size_t I = Slots; I > 0; --I)
      Free.push_back(Base + (I - 1) * SlotBytes);
  }

  const size_t Slots;
  std::vector<char *> Free;
};
using SlabRef = std::shared_ptr<SlottedSlab>;

/// The slabs that have slots of one size and kind.
struct SizeClass {
  size_t Slots = 0;
  std::set<SlabRef> WithRoom;
};

struct Pool {
  std::mutex Lock;
  size_t SlabCount = 0;
  std::map<std::tuple<const Device *, cl_svm_mem_flags, size_t>, SizeClass>
      Classes;
  /// How many reachable slots each slab has, if any.
  std::map<SlabRef, size_t> Reachable;
  /// Null if the keys of that have changed since it was made.
  std::shared_ptr<const ReachableSlabs> Listed;
  uint64_t Lists = 0;
};

class Slot final : public Memory {
public:
  /// The pool is locked, and \p Class has room.
  Slot(SizeClass &Class, const Device &Owner);
  Slot(const Slot &) = delete;
  Slot &operator=(const Slot &) = delete;
  ~Slot() override;

  void setReachable(bool IsReachable) override;
  void copy(void *To, const void *From, size_t Bytes) override {
    check(CL.clEnqueueSVMMemcpy(context().ServiceQueues[Owner.Ordinal], CL_TRUE,
                                To, From, Bytes, 0, nullptr, nullptr),
          "copy memory");
  }

  const SlabRef Home;

private:
  SizeClass &Class;
  const Device &Owner;
};

} // namespace

Slab::~Slab() { releaseSVM(Base, Buffer); }

cl_mem Slab::buffer() {
  cl_int Code = CL_SUCCESS;
  if (!Buffer)
    Buffer = CL.clCreateBuffer(context().Handle, CL_MEM_USE_HOST_PTR, Size,
                               Base, &Code);
  check(Code, "make a buffer of an allocation");
  return Buffer;
}

Slot::Slot(SizeClass &Class, const Device &Owner)
    : Home(*Class.WithRoom.begin()), Class(Class), Owner(Owner) {
  Address = OnDevice = Home->Free.back();
  Home->Free.pop_back();
  if (Home->Free.empty())
    Class.WithRoom.erase(Home);
}

Slot::~Slot() {
  Pool &P = immortal<Pool>();
  std::lock_guard Guard(P.Lock);
  Home->Free.push_back(Address);
  if (Home->Free.size() < Home->Slots) {
    Class.WithRoom.insert(Home);
    return;
  }
  Class.WithRoom.erase(Home);
  Class.Slots -= Home->Slots;
  --P.SlabCount;
}

void Slot::setReachable(bool IsReachable) {
  Pool &P = immortal<Pool>();
  std::lock_guard Guard(P.Lock);
  size_t &Count = P.Reachable[Home];
  if (IsReachable ? Count++ : --Count)
    return;
  if (!IsReachable)
    P.Reachable.erase(Home);
  P.Listed = nullptr;
}

/// Keeps three leading bits, which wastes at most a quarter.
static size_t slotBytesFor(size_t Size) {
  size_t Step = 1;
  while (Size / Step >= 8)
    Step *= 2;
  return (Size + Step - 1) / Step * Step;
}

static std::unique_ptr<Memory>
tryToAllocate(size_t Size, cl_svm_mem_flags Flags, const Device &Owner) {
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
    while (Slots && !(Base = CL.clSVMAlloc(context().Handle, Flags,
                                           Slots * SlotBytes, 0)))
      Slots /= 2;
    if (!Base)
      return nullptr;
    Class.WithRoom.insert(
        std::make_shared<SlottedSlab>(Base, Slots, SlotBytes));
    Class.Slots += Slots;
    ++P.SlabCount;
  }
  return std::make_unique<Slot>(Class, Owner);
}

std::unique_ptr<Memory> allocateSlot(size_t Size, cl_svm_mem_flags Flags,
                                     const Device &Owner) {
  std::unique_ptr<Memory> New;
  do
    New = tryToAllocate(Size, Flags, Owner);
  while (!New && waitForSVM());
  return New;
}

Slab &slabOf(const Memory &M) { return *static_cast<const Slot &>(M).Home; }

std::shared_ptr<const ReachableSlabs> reachableSlabs() {
  Pool &P = immortal<Pool>();
  std::lock_guard Guard(P.Lock);
  if (!P.Listed) {
    ReachableSlabs New = {++P.Lists};
    for (const auto &[Home, Count] : P.Reachable) {
      New.Bases.push_back(Home->Base);
      New.Kept.push_back(Home);
    }
    P.Listed = std::make_shared<ReachableSlabs>(std::move(New));
  }
  return P.Listed;
}

} // namespace gpucc::hip::cl
