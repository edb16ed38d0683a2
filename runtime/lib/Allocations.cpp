#include "Allocations.h"
#include "Lifetime.h"
#include "Scheduler.h"
#include <cstring>
#include <map>

namespace gpucc::hip {
namespace {

struct Table {
  std::mutex Lock;
  std::map<uintptr_t, AllocationRef> ByStart;
  std::atomic<size_t> WithTwoAddresses = 0;

  void insert(const AllocationRef &A) {
    ByStart.emplace(uintptr_t(A->Start), A);
    if (A->hasTwoAddresses()) {
      ByStart.emplace(uintptr_t(A->OnDevice), A);
      ++WithTwoAddresses;
    }
    if (Memory *M = A->memory())
      M->setReachable(true);
  }
  bool erase(const Allocation &A) {
    auto Entry = ByStart.find(uintptr_t(A.Start));
    if (Entry == ByStart.end())
      return false;
    if (Memory *M = Entry->second->memory())
      M->setReachable(false);
    if (Entry->second->hasTwoAddresses()) {
      ByStart.erase(uintptr_t(Entry->second->OnDevice));
      --WithTwoAddresses;
    }
    ByStart.erase(Entry);
    return true;
  }
};

struct Deferred {
  std::mutex Lock;
  std::deque<std::pair<Command, std::shared_ptr<void>>> Objects;
};

} // namespace

uint64_t freeBytes(const Device &D) {
  return D.MemoryBytes - std::min<uint64_t>(D.UsedBytes, D.MemoryBytes);
}

[[noreturn]] static void outOfMemory(size_t Size, const std::string &Because) {
  fail(hipErrorOutOfMemory,
       "cannot allocate " + std::to_string(Size) + " bytes: " + Because);
}

/// Waits for memory that streams are yet to free, for as long as it is short.
static void makeRoom(size_t Size, const Device &D) {
  Deferred &Later = immortal<Deferred>();
  for (releaseFinished(); Size > freeBytes(D); releaseFinished()) {
    std::unique_lock Guard(Later.Lock);
    if (Later.Objects.empty())
      outOfMemory(Size, "'" + D.Name + "' has " + std::to_string(freeBytes(D)) +
                            " free");
    Command Oldest = Later.Objects.front().first;
    Guard.unlock();
    Oldest.wait();
  }
}

Allocation::Allocation(MemoryKind Kind, size_t Size, Device &Owner,
                       size_t Alignment)
    : Kind(Kind), Owner(Owner), Size(Size) {
  requireDriver();
  const Platform &P = platform();
  if (Kind == MemoryKind::Managed && !P.SharesBuffers)
    Owner.lacks(P.BuffersFeature, "managed memory");
  // A driver need not align as far as HIP does, and has to take a pointer just
  // past the end as a pointer into the allocation.
  size_t Slack = 2 * Alignment;
  if (Size > P.MaxAllocation - Slack)
    outOfMemory(Size, "the most that '" + Owner.Name + "' gives at once is " +
                          std::to_string(P.MaxAllocation - Slack));
  if (Kind == MemoryKind::Device)
    makeRoom(Size, Owner);

  size_t Reserved = Size + Slack;
  if (isVisibleToHost() && !P.MapsBuffers)
    OnHost.reset(static_cast<char *>(malloc(Reserved)));
  else
    Storage = P.Driver->allocate(Reserved, isVisibleToHost(), Owner);
  Start = Storage ? Storage->Address : OnHost.get();
  if (!Start)
    outOfMemory(Size, "the driver refused");
  Start += -uintptr_t(Start) % Alignment;
  OnDevice = Storage ? Storage->OnDevice + (Start - Storage->Address) : Start;
  if (Kind == MemoryKind::Device)
    Owner.UsedBytes += Size;
}

Allocation::Allocation(void *Start, size_t Size, Device &Owner)
    : Kind(MemoryKind::Registered), Owner(Owner),
      Start(static_cast<char *>(Start)), Size(Size) {
  if (!hasShutDown())
    Storage = backend().adopt(Start, Size);
  OnDevice = Storage ? Storage->OnDevice : this->Start;
}

Allocation::~Allocation() {
  if (Kind == MemoryKind::Device)
    Owner.UsedBytes -= Size;
}

void Allocation::requireVisibleToKernels() const {
  if (isVisibleToKernels())
    return;
  if (Kind == MemoryKind::Registered)
    Owner.lacks(platform().EverythingFeature,
                "for kernels to use registered memory");
  Owner.lacks(platform().BuffersFeature, "for kernels to use pinned memory");
}

void Allocation::copy(void *To, const void *From, size_t Bytes) const {
  if (!Bytes)
    return;
  if (isVisibleToHost())
    memcpy(To, From, Bytes);
  else
    Storage->copy(To, From, Bytes);
}

void Allocation::read(size_t Offset, void *To, size_t Bytes) const {
  copy(To, Start + Offset, Bytes);
}

void Allocation::write(size_t Offset, const void *From, size_t Bytes) {
  copy(Start + Offset, From, Bytes);
}

/// The allocation with the highest start among those that overlap the range.
static AllocationRef overlapping(const Table &T, uintptr_t First,
                                 uintptr_t Last) {
  auto After = T.ByStart.upper_bound(Last);
  if (After == T.ByStart.begin())
    return nullptr;
  const auto &[Start, A] = *std::prev(After);
  return Start + A->Size > First ? A : nullptr;
}

bool publish(const AllocationRef &A) {
  Table &T = immortal<Table>();
  std::lock_guard Guard(T.Lock);
  auto Start = uintptr_t(A->Start);
  while (AllocationRef Old = overlapping(T, Start, Start + A->Size - 1)) {
    if (A->Kind == MemoryKind::Registered)
      return false;
    // The program has freed memory that was still registered.
    T.erase(*Old);
  }
  T.insert(A);
  return true;
}

bool withdraw(const Allocation &A) {
  Table &T = immortal<Table>();
  std::lock_guard Guard(T.Lock);
  return T.erase(A);
}

void withdrawAll(const Device &D) {
  Table &T = immortal<Table>();
  std::lock_guard Guard(T.Lock);
  for (auto Next = T.ByStart.begin(); Next != T.ByStart.end();) {
    const Allocation &A = *Next++->second;
    if (&A.Owner == &D && A.Kind == MemoryKind::Device && !A.BelongsToModule)
      T.erase(A);
  }
}

AllocationRef findAllocation(const void *Address) {
  Table &T = immortal<Table>();
  std::lock_guard Guard(T.Lock);
  return overlapping(T, uintptr_t(Address), uintptr_t(Address));
}

std::vector<MemoryRange> rangesOnDevice() {
  Table &T = immortal<Table>();
  std::lock_guard Guard(T.Lock);
  std::vector<MemoryRange> Ranges;
  for (const auto &[Start, A] : T.ByStart)
    if (Start == uintptr_t(A->OnDevice))
      Ranges.push_back({A->OnDevice, A->Size});
  return Ranges;
}

bool anyHasTwoAddresses() { return immortal<Table>().WithTwoAddresses != 0; }

AllocationRef findRange(const void *Address, size_t Bytes) {
  require(Address != nullptr, "the address is null");
  AllocationRef A = findAllocation(Address);
  if (A && Bytes > A->Size - A->offsetOf(Address))
    fail(hipErrorInvalidValue, std::to_string(Bytes) + " bytes at offset " +
                                   std::to_string(A->offsetOf(Address)) +
                                   " do not fit in an allocation of " +
                                   std::to_string(A->Size));
  return A;
}

void releaseAfter(const Command &C, std::shared_ptr<void> Object) {
  Deferred &Later = immortal<Deferred>();
  std::lock_guard Guard(Later.Lock);
  Later.Objects.emplace_back(C, std::move(Object));
}

void releaseFinished() {
  Deferred &Later = immortal<Deferred>();
  std::lock_guard Guard(Later.Lock);
  // Only from the front, so that a long queue is not searched again and again.
  while (!Later.Objects.empty() && Later.Objects.front().first.hasFinished())
    Later.Objects.pop_front();
}

size_t checkedAdd(size_t A, size_t B) {
  require(!__builtin_add_overflow(A, B, &A), "the size overflows");
  return A;
}

size_t checkedMultiply(size_t A, size_t B) {
  require(!__builtin_mul_overflow(A, B, &A), "the size overflows");
  return A;
}

} // namespace gpucc::hip
