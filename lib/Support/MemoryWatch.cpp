// A timer of processor time reads the resident size, ten times a second.

#include "gpucc/Support/MemoryWatch.h"
#include "Signals.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Limits.h"
#include <atomic>
#include <fcntl.h>
#include <mutex>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;

namespace gpucc {

static std::atomic<bool> IsEnabled = false;
static std::atomic<unsigned> FurtherThreads = 0;

static void onMemoryTick(int, siginfo_t *, void *) {
  int SavedError = errno;
  char Text[128] = "";
  int FD = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  std::ignore = read(FD, Text, sizeof Text - 1);
  close(FD);
  errno = SavedError;
  uint64_t Pages = 0, Limit = limits::memoryBytes();
  StringRef(Text).split(' ').second.split(' ').first.getAsInteger(10, Pages);
  if (Pages * getpagesize() > Limit * (1 + FurtherThreads))
    abandon("gpucc", "the compile needs more than " + Twine(Limit >> 20) +
                         " MiB of memory; GPUCC_MEMORY_LIMIT can allow more");
}

static void countWatches(int Change) {
  if (!IsEnabled || !limits::memoryBytes())
    return;
  static std::mutex Guard;
  static int Count = 0;
  std::scoped_lock Lock(Guard);
  Count += Change;
  timeval Period = {0, Count ? 100'000 : 0};
  itimerval Timer = {Period, Period};
  if (Count == 0 || Count == Change)
    setitimer(ITIMER_VIRTUAL, &Timer, nullptr);
}

MemoryWatch::MemoryWatch() { countWatches(+1); }
MemoryWatch::~MemoryWatch() { countWatches(-1); }

void MemoryWatch::enable() {
  setHandler(SIGVTALRM, onMemoryTick);
  IsEnabled = true;
}

MemoryShare::MemoryShare() { ++FurtherThreads; }
MemoryShare::~MemoryShare() { --FurtherThreads; }

} // namespace gpucc
