#include "Scheduler.h"
#include "Allocations.h"
#include "Lifetime.h"
#include "Messages.h"
#include <algorithm>
#include <thread>

namespace gpucc::hip {

class Scheduler {
public:
  /// Guards this class and every stream. It is never held during a wait.
  std::mutex Lock;
  uint64_t Serial = 0;
  /// Those that the program has let go stay until their work has finished.
  std::vector<std::shared_ptr<Stream>> Streams;
  HandleTable<hipStream_t, Stream> Handles{"stream"};

  void dropAbandoned() {
    auto IsAbandoned = [](const std::shared_ptr<Stream> &S) {
      return S.use_count() == 1 && S->Last.hasFinished();
    };
    Streams.erase(std::remove_if(Streams.begin(), Streams.end(), IsAbandoned),
                  Streams.end());
  }

  /// Of one device, or of all.
  std::vector<Command> lastCommands(const Device *D) {
    std::lock_guard Guard(Lock);
    std::vector<Command> Commands;
    for (const std::shared_ptr<Stream> &S : Streams)
      if (!D || &S->Owner == D)
        Commands.push_back(S->Last);
    return Commands;
  }
};

static Scheduler &scheduler() { return immortal<Scheduler>(); }

static std::atomic<unsigned> PendingHostCalls = 0;
/// While this thread runs a host call, the serial number that the call follows.
static thread_local uint64_t HostCallAfter = 0;
static thread_local bool NullIsPerThread = false;

bool Command::hasFinished() const {
  return !End || hasShutDown() || End->done();
}

void Command::wait() const {
  if (!End || hasShutDown())
    return;
  if (HostCallAfter && Serial > HostCallAfter && !hasFinished())
    fail(hipErrorIllegalState, "a stream's callback cannot wait for work that "
                               "was submitted after it");
  End->wait();
}

/// Does what had to wait for commands to finish.
static void retire() {
  // This orders what host calls have written before the caller's reads, by a
  // means that a sanitizer sees. The driver's own may be hidden from it.
  (void)PendingHostCalls.load();
  deliverMessages();
  releaseFinished();
}

static void waitFor(const std::vector<Command> &Commands) {
  for (const Command &C : Commands)
    C.wait();
  retire();
}

Stream::Stream(Device &Owner, Kind K) : Owner(Owner), Ordering(K) {
  requireDriver();
  Work = backend().makeQueue(Owner);
}

std::shared_ptr<Stream> Stream::create(Device &Owner, Kind K) {
  auto New = std::make_shared<Stream>(Owner, K);
  Scheduler &S = scheduler();
  std::lock_guard Guard(S.Lock);
  S.dropAbandoned();
  S.Streams.push_back(New);
  return New;
}

/// Whether new work here has to wait for the last command of \p Other. It need
/// not if an earlier command here has done so.
bool Stream::follows(const Stream &Other) const {
  return Other.Last.Serial > Last.Serial && &Other.Owner == &Owner &&
         ((Ordering == Null && Other.Ordering == Blocking) ||
          (Ordering == Blocking && Other.Ordering == Null));
}

std::mutex &Stream::lock() { return scheduler().Lock; }

Queue::Waits Stream::waitsFor(const Command &After) const {
  requireDriver();
  Queue::Waits Waits;
  if (After.End)
    Waits.push_back(After.End.get());
  for (const std::shared_ptr<Stream> &Other : scheduler().Streams)
    if (follows(*Other))
      Waits.push_back(Other->Last.End.get());
  return Waits;
}

Command Stream::append(std::shared_ptr<Fence> End) {
  return Last = {std::move(End), ++scheduler().Serial};
}

Command Stream::run(const HostCall &Call, const Command &After) {
  requireDriver();
  std::unique_ptr<Gate> Done = backend().makeGate();
  Command Passed = {Done->fence()};

  std::lock_guard Guard(lock());
  Command Reached = enqueueLocked(Marker(), After);
  // The thread comes first: if it cannot start, nothing is left waiting for it.
  if (HostCalls.empty())
    std::thread([Self = shared_from_this()] { Self->runHostCalls(); }).detach();
  HostCalls.push_back({Reached, Call.Task, std::move(Done)});
  ++PendingHostCalls;
  return enqueueLocked(Marker(), Passed);
}

void Stream::runHostCalls() {
  std::unique_lock Guard(scheduler().Lock);
  for (bool More = !HostCalls.empty(); More;) {
    PendingCall Call = std::move(HostCalls.front());
    Guard.unlock();
    if (hipError_t Code = api([&] { waitFor({Call.After}); }, "a callback"))
      Owner.Failure = Code;
    HostCallAfter = Call.After.Serial;
    Call.Task();
    HostCallAfter = 0;

    Guard.lock();
    HostCalls.pop_front();
    More = !HostCalls.empty();
    --PendingHostCalls;
    // Whoever sees the gate open may exit, which takes the lock first. So
    // the driver is still there for the releases.
    Call.Done->open();
  }
}

/// As in HIP, to wait for the null stream is to wait for the blocking ones too.
std::vector<Command> Stream::outstanding() {
  Scheduler &S = scheduler();
  std::lock_guard Guard(S.Lock);
  std::vector<Command> Commands = {Last};
  if (Ordering == Null)
    for (const std::shared_ptr<Stream> &Other : S.Streams)
      if (follows(*Other))
        Commands.push_back(Other->Last);
  return Commands;
}

void Stream::synchronize() {
  waitFor(outstanding());
  Owner.requireNoFailure();
}

bool Stream::isIdle() {
  std::vector<Command> Commands = outstanding();
  return std::all_of(Commands.begin(), Commands.end(),
                     [&](const Command &C) { return query(C, Owner); });
}

namespace {

/// A stream for each device, made on first use.
template <Stream::Kind K> class DefaultStreams {
public:
  std::shared_ptr<Stream> of(Device &D) {
    std::lock_guard Guard(Lock);
    Streams.resize(platform().Devices.size());
    std::shared_ptr<Stream> &S = Streams[D.Ordinal];
    if (!S)
      S = Stream::create(D, K);
    return S;
  }

private:
  std::mutex Lock;
  std::vector<std::shared_ptr<Stream>> Streams;
};

} // namespace

std::shared_ptr<Stream> streamOf(hipStream_t Handle) {
  Device &D = currentDevice();
  if (Handle == hipStreamPerThread || (!Handle && NullIsPerThread))
    return perThread<DefaultStreams<Stream::Blocking>>().of(D);
  if (Handle == hipStreamLegacy || !Handle)
    return immortal<DefaultStreams<Stream::Null>>().of(D);
  return scheduler().Handles.get(Handle);
}

hipStream_t addStream(std::shared_ptr<Stream> S) {
  return scheduler().Handles.add(std::move(S));
}

void removeStream(hipStream_t Handle) {
  Scheduler &S = scheduler();
  S.Handles.take(Handle);
  std::lock_guard Guard(S.Lock);
  S.dropAbandoned();
}

PerThreadDefault::PerThreadDefault() { NullIsPerThread = true; }
PerThreadDefault::~PerThreadDefault() { NullIsPerThread = false; }

void synchronize(const Command &C, const Device &D) {
  C.wait();
  retire();
  D.requireNoFailure();
}

bool query(const Command &C, const Device &D) {
  if (!C.hasFinished())
    return false;
  synchronize(C, D);
  return true;
}

void waitForDevice(const Device &D) { waitFor(scheduler().lastCommands(&D)); }

void waitForAllDevices() { waitFor(lastCommands()); }

std::vector<Command> lastCommands() {
  return scheduler().lastCommands(nullptr);
}

bool hasPendingHostCalls() { return PendingHostCalls != 0; }

} // namespace gpucc::hip
