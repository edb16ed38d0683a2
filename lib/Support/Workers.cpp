#include "gpucc/Support/Workers.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Transcript.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"
#include <mutex>

using namespace llvm;

namespace gpucc {

/// What Clang counts on.
static constexpr unsigned StackBytes = 8 << 20;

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

bool Workers::run(size_t Count, function_ref<bool(size_t)> Task,
                  Repeats Repeated) {
  if (Count == 1)
    return Task(0);

  std::vector<Transcript> Transcripts(Count);
  std::vector<std::atomic<bool>> Done(Count);
  std::atomic<size_t> Next = 0;
  std::atomic<bool> Succeeded = true;
  auto TakeOne = [&] {
    size_t Index = Next++;
    if (Index >= Count)
      return false;
    if (!Transcripts[Index].record([&] { return Task(Index); }))
      Succeeded = false;
    return Done[Index] = true;
  };

  size_t Printed = 0;
  StringSet<> Seen;
  auto PrintFinished = [&] {
    for (; Printed < Count && Done[Printed]; ++Printed)
      Transcripts[Printed].replay(Repeated == Repeats::Drop ? &Seen : nullptr);
  };

  std::vector<llvm::thread> Threads;
  do {
    PrintFinished();
    for (size_t Wanted = Next + 1; Wanted < Count && takeThread(); ++Wanted)
      Threads.emplace_back(std::optional(StackBytes), [&] {
        CrashStack ForThisThread;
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
