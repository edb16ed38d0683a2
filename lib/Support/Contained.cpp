// The crash handler unwinds to a CrashRecoveryContext on the work's own thread.
// A crash on any other thread is passed to the handler that the caller had.

#include "gpucc/Support/Contained.h"
#include "Orphans.h"
#include "Signals.h"
#include "gpucc/Support/CrashHandler.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/thread.h"
#include <mutex>

using namespace llvm;

namespace gpucc {

namespace {

/// Has the crash signals for as long as some thread is in runContained().
class BorrowedSignals {
public:
  BorrowedSignals();
  BorrowedSignals(const BorrowedSignals &) = delete;
  BorrowedSignals &operator=(const BorrowedSignals &) = delete;
  ~BorrowedSignals();

private:
  static void onSignal(int Signal, siginfo_t *Info, void *Context);

  static inline std::mutex Guard;
  static inline unsigned Count = 0;
  static inline struct sigaction Owners[NSIG];
};

} // namespace

BorrowedSignals::BorrowedSignals() {
  std::scoped_lock Lock(Guard);
  if (Count++)
    return;
  for (int Signal = 1; Signal < NSIG; ++Signal)
    sigaction(Signal, nullptr, &Owners[Signal]);
  static bool IsSetUp = false;
  if (!std::exchange(IsSetUp, true)) {
    stack_t OwnersStack;
    sigaltstack(nullptr, &OwnersStack);
    handleLLVMErrors();
    CrashRecoveryContext::Enable();
    sigaltstack(&OwnersStack, nullptr);
    for (int Signal = 1; Signal < NSIG; ++Signal)
      sigaction(Signal, &Owners[Signal], nullptr);
  }
  for (int Signal : CrashSignals)
    setHandler(Signal, onSignal);
}

BorrowedSignals::~BorrowedSignals() {
  std::scoped_lock Lock(Guard);
  if (--Count == 0)
    for (int Signal : CrashSignals)
      sigaction(Signal, &Owners[Signal], nullptr);
}

void BorrowedSignals::onSignal(int Signal, siginfo_t *Info, void *Context) {
  if (Contained)
    onCrash(Signal, Info, Context);
  const struct sigaction &Owner = Owners[Signal];
  if (Owner.sa_handler == SIG_DFL || Owner.sa_handler == SIG_IGN) {
    sigaction(Signal, &Owner, nullptr);
    raise(Signal);
  } else if (Owner.sa_flags & SA_SIGINFO) {
    Owner.sa_sigaction(Signal, Info, Context);
  } else {
    Owner.sa_handler(Signal);
  }
}

/// Clang gives the place of a crash only as text.
static void report(const Crash &Cause) {
  beginMessage();
  messages() << Cause.Place << ": error: " << Cause.Message << '\n';
  auto [Rest, Column] = Cause.Place.str().rsplit(':');
  auto [File, Line] = Rest.rsplit(':');
  SourcePlace At = {File.str()};
  if (Line.getAsInteger(10, At.Line) || Column.getAsInteger(10, At.Column))
    At = {};
  recordDiagnostic({Severity::Error, At, Cause.Message.str().str()});
}

bool runContained(Transcript &Log, function_ref<void()> Work) {
  constexpr unsigned StackBytes = 8 << 20;
  BorrowedSignals Signals;
  Crash Cause;
  bool Finished = false;
  llvm::thread(std::optional(StackBytes), [&] {
    CrashStack ForThisThread;
    Contained = &Cause;
    auto Recovery = std::make_unique<CrashRecoveryContext>();
    Finished = Recovery->RunSafely([&] { Log.record(Work); });
    Contained = nullptr;
    if (Finished)
      return;
    // Its destructor would run Clang's clean-ups, on objects in any state.
    BuryPointer(std::move(Recovery));
    destroyOrphans();
    if (Cause.Message.empty())
      Cause = {{"gpucc"}, {"LLVM ended the compile"}};
  }).join();
  if (!Finished)
    Log.record([&] { report(Cause); });
  return Finished;
}

} // namespace gpucc
