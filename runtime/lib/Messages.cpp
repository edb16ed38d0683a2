#include "Messages.h"
#include "Checks.h"
#include "Lifetime.h"
#include "Scheduler.h"
#include "gpucc/Offload/Format.h"
#include "gpucc/Offload/Messages.h"
#include <cstdio>
#include <cstring>

namespace gpucc::hip {
namespace {

struct Expected : Reports {
  Command Launch;
  Device *Owner;
};

struct Mailroom {
  std::mutex Lock;
  std::vector<Expected> InUse;
  std::map<const Device *, std::vector<AllocationRef>> Spare;
};

} // namespace

/// Bounds the memory that a long queue of launches takes.
static constexpr size_t MaxBuffers = 32;

static void clear(Allocation &Buffer) {
  MessageBuffer Header = {unsigned(Buffer.Size - sizeof Header), 0, 0, 0};
  Buffer.write(0, &Header, sizeof Header);
}

AllocationRef takeMessageBuffer(Device &D) {
  Mailroom &M = immortal<Mailroom>();
  std::unique_lock Guard(M.Lock);
  if (M.InUse.size() >= MaxBuffers && !hasPendingHostCalls()) {
    Command Halfway = M.InUse[M.InUse.size() / 2].Launch;
    Guard.unlock();
    Halfway.wait();
    deliverMessages();
    Guard.lock();
  }

  size_t Size = sizeof(MessageBuffer) + D.MessageBytes;
  std::vector<AllocationRef> &Spare = M.Spare[&D];
  while (!Spare.empty()) {
    AllocationRef Buffer = std::move(Spare.back());
    Spare.pop_back();
    if (Buffer->Size == Size)
      return Buffer;
  }
  Guard.unlock();
  auto Buffer = std::make_shared<Allocation>(
      platform().MapsBuffers ? MemoryKind::Pinned : MemoryKind::Device, Size,
      D);
  clear(*Buffer);
  return Buffer;
}

static void deliver(const Expected &E) {
  MessageBuffer Header;
  E.Messages->read(0, &Header, sizeof Header);
  if (!Header.Used && !Header.Lost && !Header.Failure)
    return;
  size_t Capacity = E.Messages->Size - sizeof Header;
  std::string Records(std::min<size_t>(Header.Used, Capacity), '\0');
  E.Messages->read(sizeof Header, Records.data(), Records.size());
  clear(*E.Messages);
  if (!offload::printRecords(Records))
    diagnose("a kernel has overwritten the buffer for printf");
  fflush(stdout);

  if (Header.Lost)
    diagnose(std::to_string(Header.Lost) + " messages of '" + E.Code->Name +
             "' did not fit in " + std::to_string(Capacity) +
             " bytes; raise hipLimitPrintfFifoSize");
  if (Header.Failure == FailureNone)
    return;
  bool IsAssert = Header.Failure == FailureAssert;
  diagnose("kernel '" + E.Code->Name +
           (IsAssert ? "' failed an assertion" : "' aborted"));
  hipError_t None = hipSuccess;
  E.Owner->Failure.compare_exchange_strong(
      None, IsAssert ? hipErrorAssert : hipErrorLaunchFailure);
}

Command expectMessages(Reports Buffers, const std::function<Command()> &Launch,
                       Device &D) {
  Mailroom &M = immortal<Mailroom>();
  std::lock_guard Guard(M.Lock);
  M.InUse.push_back({std::move(Buffers), Launch(), &D});
  return M.InUse.back().Launch;
}

void deliverMessages() {
  if (hasShutDown())
    return;
  Mailroom &M = immortal<Mailroom>();
  // These may be the last to hold their modules, so they outlive the lock.
  std::deque<Expected> Finished;
  std::lock_guard Guard(M.Lock);
  // Asking about the later ones first ensures that none is seen as finished
  // while one that it follows is seen as running.
  for (size_t I = M.InUse.size(); I--;)
    if (M.InUse[I].Launch.hasFinished()) {
      Finished.push_front(std::move(M.InUse[I]));
      M.InUse.erase(M.InUse.begin() + I);
    }
  for (Expected &E : Finished) {
    if (E.Messages) {
      deliver(E);
      if (auto &Spare = M.Spare[E.Owner]; Spare.size() < MaxBuffers)
        Spare.push_back(std::move(E.Messages));
    }
    if (E.Checks)
      stopAtFault(*E.Checks, *E.Code);
  }
}

} // namespace gpucc::hip
