// A slice takes the smallest gap that holds it, and gaps that meet are joined.

#include "Pools.h"
#include "Lifetime.h"
#include <map>
#include <set>

namespace gpucc::hip::vk {
namespace {

/// A slice of more than half of this has a block to itself.
constexpr uint64_t SharedBlockBytes = 64 << 20;

/// Its places are device addresses.
class Pool {
public:
  explicit Pool(Use For) : For(For) {}

  std::unique_ptr<Slice> take(uint64_t Size);
  void giveBack(uint64_t Start, uint64_t Size);
  /// Frees the block that is kept for the next slice. False if there is none.
  bool trim();

private:
  bool grow(uint64_t Size);
  const Block &blockAt(uint64_t Place) const {
    return *std::prev(Blocks.upper_bound(Place))->second;
  }
  void addGap(uint64_t Start, uint64_t Size);
  void removeGap(uint64_t Start);
  void drop(const Block &Empty);

  const Use For;
  std::mutex Lock;
  std::map<uint64_t, std::unique_ptr<Block>> Blocks;
  /// Each gap's size by its start, and the two the other way round.
  std::map<uint64_t, uint64_t> Gaps;
  std::set<std::pair<uint64_t, uint64_t>> BySize;
  /// An empty block, so that a loop which allocates and frees does not ask the
  /// driver each time.
  const Block *Spare = nullptr;
};

struct Pools {
  Pool ByUse[3] = {Pool(Use::Device), Pool(Use::Host), Pool(Use::Unified)};
};

class PooledSlice final : public Slice {
public:
  PooledSlice(const Block &Home, uint64_t Start, uint64_t Size, Use For,
              Pool &Owner)
      : Slice(Home, Start - Home.Address, For != Use::Device), Size(Size),
        Owner(Owner) {}
  ~PooledSlice() override {
    if (!hasShutDown())
      Owner.giveBack(uintptr_t(OnDevice), Size);
  }

private:
  const uint64_t Size;
  Pool &Owner;
};

class AdoptedSlice final : public Slice {
public:
  AdoptedSlice(std::unique_ptr<Block> Pages, const char *Start)
      : Slice(*Pages, Start - Pages->Mapping, /*ForHost=*/true),
        Pages(std::move(Pages)) {}

private:
  std::unique_ptr<Block> Pages;
};

} // namespace

Slice::Slice(const Block &Home, uint64_t Offset, bool ForHost)
    : Home(Home), Offset(Offset) {
  OnDevice = pointerTo(Home.Address + Offset);
  Address = ForHost ? Home.Mapping + Offset : OnDevice;
}

/// The part of a block that slices can have.
static HostRange roomIn(const Block &B) {
  return {roundUp(B.Address, Slice::Alignment),
          (B.Address + B.Size) & -Slice::Alignment};
}

void Pool::addGap(uint64_t Start, uint64_t Size) {
  Gaps.emplace(Start, Size);
  BySize.emplace(Size, Start);
}

void Pool::removeGap(uint64_t Start) {
  BySize.erase({Gaps.extract(Start).mapped(), Start});
}

bool Pool::grow(uint64_t Size) {
  uint64_t Least = Size + Slice::Alignment;
  uint64_t Wanted = Size > SharedBlockBytes / 2 ? Least : SharedBlockBytes;
  std::unique_ptr<Block> New;
  // Where memory is short, a smaller block may still fit.
  while (!(New = makeBlock(Wanted, For)) && Wanted > Least)
    Wanted = std::max(Wanted / 2, Least);
  if (!New)
    return false;
  HostRange Room = roomIn(*New);
  addGap(Room.Start, Room.End - Room.Start);
  uint64_t Address = New->Address;
  Blocks.emplace(Address, std::move(New));
  return true;
}

std::unique_ptr<Slice> Pool::take(uint64_t Size) {
  std::lock_guard Guard(Lock);
  if (BySize.lower_bound({Size, 0}) == BySize.end() && !grow(Size))
    return nullptr;
  auto [Room, Start] = *BySize.lower_bound({Size, 0});
  const Block &Home = blockAt(Start);
  // What is left of a large block stays with its slice, so that the block is
  // freed with it.
  if (Home.Size > SharedBlockBytes)
    Size = Room;
  removeGap(Start);
  if (Room > Size)
    addGap(Start + Size, Room - Size);
  if (&Home == Spare)
    Spare = nullptr;
  return std::make_unique<PooledSlice>(Home, Start, Size, For, *this);
}

void Pool::drop(const Block &Empty) {
  removeGap(roomIn(Empty).Start);
  Blocks.erase(uint64_t(Empty.Address));
}

void Pool::giveBack(uint64_t Start, uint64_t Size) {
  std::lock_guard Guard(Lock);
  const Block &Home = blockAt(Start);
  HostRange Room = roomIn(Home);
  uint64_t End = Start + Size;
  if (auto Next = Gaps.find(End); Next != Gaps.end() && End != Room.End) {
    End += Next->second;
    removeGap(Next->first);
  }
  if (auto Next = Gaps.lower_bound(Start);
      Next != Gaps.begin() && Start != Room.Start)
    if (auto [Before, Bytes] = *std::prev(Next); Before + Bytes == Start)
      removeGap(Start = Before);
  addGap(Start, End - Start);

  if (Start != Room.Start || End != Room.End)
    return;
  if (Spare || Home.Size > SharedBlockBytes)
    drop(Home);
  else
    Spare = &Home;
}

bool Pool::trim() {
  std::lock_guard Guard(Lock);
  if (!Spare)
    return false;
  drop(*std::exchange(Spare, nullptr));
  return true;
}

std::unique_ptr<Slice> allocateSlice(size_t Size, Use For) {
  auto &ByUse = immortal<Pools>().ByUse;
  for (bool MayFit = true; MayFit;) {
    if (auto New = ByUse[size_t(For)].take(roundUp(Size, Slice::Alignment)))
      return New;
    MayFit = false;
    for (Pool &P : ByUse)
      MayFit |= P.trim();
  }
  return nullptr;
}

std::shared_ptr<Slice> scratchSlice(size_t Size) {
  std::shared_ptr<Slice> New = allocateSlice(Size, Use::Host);
  if (!New)
    fail(hipErrorOutOfMemory, "the driver has no " + std::to_string(Size) +
                                  " bytes that both host and device can use");
  return New;
}

std::unique_ptr<Slice> adoptSlice(char *Start, size_t Size) {
  std::unique_ptr<Block> Pages = importBlock(Start, Size);
  return Pages ? std::make_unique<AdoptedSlice>(std::move(Pages), Start)
               : nullptr;
}

} // namespace gpucc::hip::vk
