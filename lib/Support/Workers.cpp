#include "gpucc/Support/Workers.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Heap.h"
#include "gpucc/Support/MemoryWatch.h"
#include "gpucc/Support/Transcript.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"
#include <chrono>

using namespace llvm;

namespace gpucc {

/// What Clang counts on.
static constexpr unsigned StackBytes = 8 << 20;

namespace {

/// One line, which messages overwrite. A short build never shows it.
class Progress {
public:
  explicit Progress(bool IsWanted)
      : IsWanted(IsWanted && messages().is_displayed()) {}
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress() { clear(); }

  void show(size_t Done, size_t Count) {
    if (!IsWanted || Clock::now() - Start < std::chrono::milliseconds(500))
      return;
    messages() << "gpucc: " << Done << " of " << Count << " files done";
    IsShown = true;
  }
  void clear() {
    if (std::exchange(IsShown, false))
      messages() << "\r\033[K";
  }

private:
  using Clock = std::chrono::steady_clock;
  const Clock::time_point Start = Clock::now();
  const bool IsWanted;
  bool IsShown = false;
};

} // namespace

Workers::Workers(unsigned Limit)
    : Spare(static_cast<int>(
                Limit ? Limit : hardware_concurrency().compute_thread_count()) -
            1) {}

bool Workers::takeThread() {
  int Seen = Spare;
  while (Seen > 0 && !Spare.compare_exchange_weak(Seen, Seen - 1))
    ;
  return Seen > 0;
}

bool Workers::runFiles(ArrayRef<size_t> Sizes,
                       function_ref<bool(size_t)> Task) {
  auto Order = to_vector(seq(Sizes.size()));
  // A large file that began last would leave the other threads idle.
  if (Spare > 0)
    stable_sort(Order, [&](size_t A, size_t B) { return Sizes[A] > Sizes[B]; });
  return run(Order, Task, Repeats::Print, /*ShowProgress=*/true);
}

bool Workers::run(size_t Count, function_ref<bool(size_t)> Task,
                  Repeats Repeated, size_t First) {
  auto Order = to_vector(seq(Count));
  std::rotate(Order.begin(), Order.begin() + First, Order.end());
  return run(Order, Task, Repeated, /*ShowProgress=*/false);
}

bool Workers::run(ArrayRef<size_t> Order, function_ref<bool(size_t)> Task,
                  Repeats Repeated, bool ShowProgress) {
  size_t Count = Order.size();
  if (Count == 1)
    return Task(0);

  std::vector<Transcript> Transcripts(Count);
  std::vector<std::atomic<bool>> Done(Count);
  std::atomic<size_t> Next = 0;
  std::atomic<bool> Succeeded = true;
  auto TakeOne = [&] {
    size_t Turn = Next++;
    if (Turn >= Count)
      return false;
    size_t Index = Order[Turn];
    if (!Transcripts[Index].record([&] { return Task(Index); }))
      Succeeded = false;
    return Done[Index] = true;
  };

  size_t Printed = 0;
  StringSet<> Seen;
  Progress Line(ShowProgress);
  auto PrintFinished = [&] {
    Line.clear();
    for (; Printed < Count && Done[Printed]; ++Printed)
      Transcripts[Printed].replay(Repeated == Repeats::Drop ? &Seen : nullptr);
  };

  std::vector<llvm::thread> Threads;
  do {
    PrintFinished();
    Line.show(count(Done, true), Count);
    for (size_t Wanted = Next + 1; Wanted < Count && takeThread(); ++Wanted)
      Threads.emplace_back(std::optional(StackBytes), [&] {
        auto Skipped = preferHugePages();
        CrashStack ForThisThread;
        MemoryShare Share;
        while (TakeOne())
          ;
        ++Spare;
      });
  } while (TakeOne());

  // Others may use this thread's share while it waits.
  ++Spare;
  for (llvm::thread &Thread : Threads)
    Thread.join();
  --Spare;
  PrintFinished();
  return Succeeded;
}

} // namespace gpucc
