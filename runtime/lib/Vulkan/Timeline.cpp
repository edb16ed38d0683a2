// A batch is submitted at once unless the device has two to work on. Otherwise
// it grows until one of those finishes, for which a thread waits. So an idle
// device starts without delay, and a busy one costs few submissions.

#include "Timeline.h"
#include "Lifetime.h"
#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <optional>
#include <thread>

namespace gpucc::hip::vk {

class Timeline {
public:
  void open();
  void close();

  void add(Line &To, std::vector<Step> &New);
  void pass(Ticket &Gate);
  bool done(const Ticket &T);
  void wait(const Ticket &T);

private:
  using Guard = std::unique_lock<std::mutex>;
  static constexpr uint64_t BatchesAhead = 2;
  static constexpr size_t MaxSteps = 256;
  static constexpr uint32_t MaxTimes = 32;

  struct Batch {
    VkCommandBuffer Commands = nullptr;
    VkQueryPool Times = VK_NULL_HANDLE;
    VkPipeline Bound = VK_NULL_HANDLE;
    size_t Steps = 0;
    std::vector<TicketRef> Timed;
    std::vector<std::shared_ptr<void>> Kept;
  };

  /// A failure loses work, so it stays, and ends all that has not finished.
  template <typename Function> void orBreak(Function Body);
  bool isBroken() const { return Failure && !HostSteps; }
  bool needsWatching() const {
    return !Failure && Finished < Submitted && (Open || !Waiting.empty());
  }

  void begin();
  void barrier(bool ForHostToo);
  void record(Line &L, Step &S);
  void submit();
  void readTimes(Batch &B);
  void retire(uint64_t Reached);
  void poll();
  void await(uint64_t Number, Guard &G);
  bool isReady(const Step &S);
  void leave(Line &L, Guard &G);
  void advance(Guard &G);
  void watch();

  std::mutex Lock;
  /// For the thread that watches, and for those that wait for a held step.
  std::condition_variable HasWork, HasAdvanced;
  std::thread Watcher;
  bool IsClosed = false;
  std::optional<Error> Failure;

  VkSemaphore Counter = VK_NULL_HANDLE;
  VkCommandPool Pool = VK_NULL_HANDLE;
  /// Batches are numbered from 1.
  std::atomic<uint64_t> Finished = 0;
  uint64_t Submitted = 0, Stretch = 1;
  std::optional<Batch> Open;
  std::deque<Batch> Running;
  std::vector<Batch> Spare;

  /// The lines that have steps.
  std::vector<std::shared_ptr<Line>> Waiting;
  size_t HostSteps = 0;
  /// The latest timestamp, and its distance from the first.
  std::optional<uint64_t> LastTick;
  int64_t Ticks = 0;
};

static Timeline &timeline() { return immortal<Timeline>(); }

void Timeline::open() {
  VkSemaphoreTypeCreateInfo Type = {
      VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
      VK_SEMAPHORE_TYPE_TIMELINE};
  VkSemaphoreCreateInfo Semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                     &Type};
  check(VK.CreateSemaphore(context().Handle, &Semaphore, nullptr, &Counter),
        "make a semaphore");
  VkCommandPoolCreateInfo Commands = {
      VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
      VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
      context().Driver->QueueFamily};
  check(VK.CreateCommandPool(context().Handle, &Commands, nullptr, &Pool),
        "make a pool of commands");
  Watcher = std::thread([this] { watch(); });
}

void Timeline::close() {
  Guard G(Lock);
  IsClosed = true;
  HasWork.notify_one();
  G.unlock();
  Watcher.join();
}

template <typename Function> void Timeline::orBreak(Function Body) {
  try {
    if (!Failure)
      Body();
  } catch (const Error &E) {
    Failure = E;
  } catch (const std::bad_alloc &) {
    Failure = Error(hipErrorOutOfMemory, "the host has no memory for commands");
  }
  if (Failure)
    HasAdvanced.notify_all();
}

void Timeline::begin() {
  if (Spare.empty()) {
    VkCommandBufferAllocateInfo Info = {
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, Pool,
        VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(VK.AllocateCommandBuffers(context().Handle, &Info,
                                    &Spare.emplace_back().Commands),
          "make a buffer for commands");
  }
  Open = std::move(Spare.back());
  Spare.pop_back();
  VkCommandBufferBeginInfo Info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                   nullptr,
                                   VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(VK.BeginCommandBuffer(Open->Commands, &Info), "record commands");
  if (Submitted - Finished >= BatchesAhead)
    poll();
}

void Timeline::barrier(bool ForHostToo) {
  constexpr VkPipelineStageFlags Work =
      VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
  constexpr VkAccessFlags Writes =
      VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
  VkMemoryBarrier All = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, Writes,
                         Writes | VK_ACCESS_SHADER_READ_BIT |
                             VK_ACCESS_TRANSFER_READ_BIT};
  if (ForHostToo)
    All.dstAccessMask |= VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT;
  VK.CmdPipelineBarrier(Open->Commands, Work,
                        ForHostToo ? Work | VK_PIPELINE_STAGE_HOST_BIT : Work,
                        0, 1, &All, 0, nullptr, 0, nullptr);
  ++Stretch;
}

void Timeline::record(Line &L, Step &S) {
  if (!Open)
    begin();
  Batch &B = *Open;
  // Work of lines that do not follow each other may overlap.
  if (L.Stretch == Stretch)
    barrier(/*ForHostToo=*/false);
  if (S.Code && std::exchange(B.Bound, S.Code) != S.Code)
    VK.CmdBindPipeline(B.Commands, VK_PIPELINE_BIND_POINT_COMPUTE, S.Code);
  if (S.Record)
    S.Record(B.Commands);
  if (S.Kept)
    B.Kept.push_back(std::move(S.Kept));

  if (S.IsTimed && context().Driver->TimestampBits) {
    VkQueryPoolCreateInfo Info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  nullptr, 0, VK_QUERY_TYPE_TIMESTAMP,
                                  MaxTimes};
    if (!B.Times)
      check(VK.CreateQueryPool(context().Handle, &Info, nullptr, &B.Times),
            "make room for timestamps");
    VK.CmdResetQueryPool(B.Commands, B.Times, B.Timed.size(), 1);
    VK.CmdWriteTimestamp(B.Commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                         B.Times, B.Timed.size());
  }
  if (S.IsTimed)
    B.Timed.push_back(S.End);
  L.Batch = Submitted + 1;
  L.Stretch = Stretch;
  if (++B.Steps == MaxSteps || B.Timed.size() == MaxTimes)
    submit();
}

void Timeline::submit() {
  // Once the host has seen a batch finish, any line may use what it wrote.
  barrier(/*ForHostToo=*/true);
  check(VK.EndCommandBuffer(Open->Commands), "record commands");
  uint64_t Number = Submitted + 1;
  VkTimelineSemaphoreSubmitInfo Values = {
      VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO};
  Values.signalSemaphoreValueCount = 1;
  Values.pSignalSemaphoreValues = &Number;
  VkSubmitInfo Info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, &Values};
  Info.commandBufferCount = Info.signalSemaphoreCount = 1;
  Info.pCommandBuffers = &Open->Commands;
  Info.pSignalSemaphores = &Counter;
  check(VK.QueueSubmit(context().Driver->Queue, 1, &Info, VK_NULL_HANDLE),
        "start commands");
  Submitted = Number;
  Running.push_back(std::move(*Open));
  Open.reset();
}

void Timeline::readTimes(Batch &B) {
  unsigned Unused = 64 - context().Driver->TimestampBits;
  if (Unused == 64) {
    // The time at which the host learns of it has to do.
    std::chrono::nanoseconds Now =
        std::chrono::steady_clock::now().time_since_epoch();
    for (const TicketRef &T : B.Timed)
      T->Time = Now.count();
    return;
  }
  uint64_t Stamps[MaxTimes];
  check(VK.GetQueryPoolResults(
            context().Handle, B.Times, 0, B.Timed.size(), sizeof Stamps, Stamps,
            sizeof *Stamps, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "tell the time of an event");
  for (size_t I = 0; I < B.Timed.size(); ++I) {
    // A narrow counter wraps around.
    Ticks += (Stamps[I] - LastTick.value_or(Stamps[I])) << Unused >> Unused;
    LastTick = Stamps[I];
    B.Timed[I]->Time = Ticks * double(context().limits().timestampPeriod);
  }
}

void Timeline::retire(uint64_t Reached) {
  for (; Finished < std::min(Reached, Submitted); ++Finished) {
    Batch &B = Running.front();
    if (!B.Timed.empty())
      readTimes(B);
    Spare.push_back({B.Commands, B.Times});
    Running.pop_front();
  }
}

void Timeline::poll() {
  uint64_t Reached = 0;
  check(VK.GetSemaphoreCounterValue(context().Handle, Counter, &Reached),
        "tell how far the device is");
  retire(Reached);
}

void Timeline::await(uint64_t Number, Guard &G) {
  VkSemaphoreWaitInfo Info = {
      VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &Counter, &Number};
  G.unlock();
  VkResult Status = VK.WaitSemaphores(context().Handle, &Info, UINT64_MAX);
  G.lock();
  check(Status, "wait for the device");
  retire(Number);
}

bool Timeline::isReady(const Step &S) {
  for (const TicketRef &T : S.After)
    if (T->Batch == Ticket::Held)
      return false;
  if (S.Needs && S.Needs->Batch > Submitted)
    submit();
  return !S.Needs || S.Needs->Batch <= Finished;
}

/// Carries out the first step of \p L, which is ready.
void Timeline::leave(Line &L, Guard &G) {
  Step &S = L.Steps.front();
  for (const TicketRef &T : S.After) {
    L.Batch = std::max<uint64_t>(L.Batch, T->Batch);
    L.Stretch = std::max(L.Stretch, T->Stretch);
  }
  if (S.OnHost) {
    // The device is not to be idle meanwhile.
    if (Open && Submitted - Finished < BatchesAhead)
      submit();
    L.IsBusy = true;
    ++HostSteps;
    G.unlock();
    S.OnHost();
    G.lock();
    --HostSteps;
    L.IsBusy = false;
  } else if (S.Record || S.IsTimed) {
    record(L, S);
  }
  S.End->Stretch = L.Stretch;
  S.End->Batch = L.Batch;
  L.Steps.pop_front();
}

/// Does all that can be done without waiting.
void Timeline::advance(Guard &G) {
  while (!Failure) {
    auto Next = std::find_if(Waiting.begin(), Waiting.end(), [&](auto &L) {
      return !L->IsBusy && isReady(L->Steps.front());
    });
    if (Next == Waiting.end())
      break;
    // The list may change while the lock is released.
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    std::shared_ptr<Line> L = *Next;
    leave(*L, G);
    if (L->Steps.empty())
      Waiting.erase(std::find(Waiting.begin(), Waiting.end(), L));
    HasAdvanced.notify_all();
  }
  if (!Failure && Open && Submitted - Finished < BatchesAhead)
    submit();
  if (needsWatching())
    HasWork.notify_one();
}

void Timeline::watch() {
  Guard G(Lock);
  for (;;) {
    HasWork.wait(G, [&] { return IsClosed || needsWatching(); });
    if (IsClosed)
      return;
    orBreak([&] {
      await(Finished + 1, G);
      advance(G);
    });
  }
}

void Timeline::add(Line &To, std::vector<Step> &New) {
  Guard G(Lock);
  orBreak([&] {
    if (To.Steps.empty())
      Waiting.push_back(To.shared_from_this());
    std::move(New.begin(), New.end(), std::back_inserter(To.Steps));
    advance(G);
  });
  if (!Failure)
    return;
  // The caller may free what a step works on.
  HasAdvanced.wait(G, [&] { return isBroken(); });
  fail(Failure->Code, Failure->what());
}

void Timeline::pass(Ticket &Gate) {
  Guard G(Lock);
  Gate.Batch = 0;
  HasAdvanced.notify_all();
  orBreak([&] { advance(G); });
}

bool Timeline::done(const Ticket &T) {
  if (T.Batch <= Finished)
    return true;
  Guard G(Lock);
  if (T.Batch <= Submitted)
    orBreak([&] {
      poll();
      advance(G);
    });
  return T.Batch <= Finished || isBroken();
}

void Timeline::wait(const Ticket &T) {
  if (T.Batch <= Finished)
    return;
  for (Guard G(Lock); T.Batch > Finished;) {
    if (isBroken())
      fail(Failure->Code, Failure->what());
    if (Failure || T.Batch == Ticket::Held) {
      HasAdvanced.wait(G);
      continue;
    }
    orBreak([&] {
      if (T.Batch > Submitted)
        submit();
      await(T.Batch, G);
      advance(G);
    });
  }
}

bool Ticket::done() { return timeline().done(*this); }

void Ticket::wait() { timeline().wait(*this); }

TicketRef Line::add(std::vector<Step> New, const Queue::Waits &After) {
  for (Fence *F : After)
    New.front().After.push_back(static_cast<Ticket *>(F)->shared_from_this());
  TicketRef End = New.back().End;
  timeline().add(*this, New);
  return End;
}

namespace {

class HeldTicket final : public Gate {
public:
  ~HeldTicket() override { open(); }

  std::shared_ptr<Fence> fence() override { return Passed; }
  void open() override {
    if (!std::exchange(IsOpen, true) && !hasShutDown())
      timeline().pass(*Passed);
  }

private:
  TicketRef Passed = std::make_shared<Ticket>();
  bool IsOpen = false;
};

} // namespace

std::unique_ptr<Gate> makeHeldTicket() {
  return std::make_unique<HeldTicket>();
}

void openTimeline() {
  timeline().open();
  // What a driver or a layer makes for its first commands is then destroyed
  // after the runtime's exit handler, which may wait for the last.
  std::vector<Step> First(1);
  First[0].IsTimed = true;
  std::make_shared<Line>()->add(std::move(First), {})->wait();
}

void closeTimeline() { timeline().close(); }

} // namespace gpucc::hip::vk
