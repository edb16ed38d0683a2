// Every way to fail ends in giveUp(). What is needed to clean up and to say why
// is safe in a signal handler. The source line and the reproducer are not, so
// they are found under an alarm, in case the crash holds a lock that they need.

#include "gpucc/Support/CrashHandler.h"
#include "Orphans.h"
#include "Reproducer.h"
#include "gpucc/Support/ChildProcess.h"
#include "gpucc/Support/Limits.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;

namespace gpucc {

using Line = SmallString<1024>;

static constexpr int CrashSignals[] = {SIGSEGV, SIGBUS,  SIGILL,
                                       SIGFPE,  SIGABRT, SIGTRAP};

static thread_local const char *CurrentActivity = "compiling";
/// Where the message goes, within runContained().
static thread_local Line *Contained = nullptr;
static std::atomic<bool> IsProgram = false;
static std::atomic<unsigned> FurtherThreads = 0;

static void handle(int Signal, void (*Handler)(int, siginfo_t *, void *)) {
  struct sigaction Action = {};
  Action.sa_sigaction = Handler;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  sigaction(Signal, &Action, nullptr);
}

static void say(const Twine &Message) {
  Line Text;
  (Message + "\n").toVector(Text);
  std::ignore = write(STDERR_FILENO, Text.data(), Text.size());
}

/// Lets one thread of a program go on to end it, and only once.
static void beginEnding() {
  static std::atomic<pid_t> Ender = 0;
  pid_t Other = 0;
  if (!Ender.compare_exchange_strong(Other, gettid()))
    while (Other != gettid())
      pause();
  if (Other)
    _exit(1);
  signal(SIGVTALRM, SIG_IGN);
  handle(SIGALRM, [](int, siginfo_t *, void *) { _exit(1); });
  alarm(10);
  ChildProcess::killAll();
  sys::RunInterruptHandlers();
}

/// Clang keeps a stack of what it is working on, as in "k.cl:3:1: parsing".
static Line placeInSource() {
  for (const auto *Entry =
           static_cast<const PrettyStackTraceEntry *>(SavePrettyStackState());
       Entry; Entry = Entry->getNextEntry()) {
    Line Text;
    raw_svector_ostream OS(Text);
    Entry->print(OS);
    StringRef Place = Text.str().split(": ").first.split(" <Spelling=").first;
    if (unsigned Column = 0; !Place.rsplit(':').second.getAsInteger(10, Column))
      return Place;
  }
  return {"gpucc"};
}

enum class Cause { Input, Bug };

[[noreturn]] static void giveUp(const Twine &Place, const Twine &Message,
                                Cause Why) {
  if (Contained) {
    (Place + ": error: " + Message + "\n").toVector(*Contained);
    CrashRecoveryContext::GetCurrent()->HandleExit(1);
  }
  say(Place + ": error: " + Message);
  if (Why == Cause::Bug)
    if (std::string Note = writeReproducer(); !Note.empty())
      say("gpucc: note: " + Note);
  _exit(1);
}

[[noreturn]] static void giveUpHere(const Twine &Message, Cause Why) {
  if (!Contained)
    beginEnding();
  giveUp(placeInSource(), Message, Why);
}

void abandon(const Twine &Place, const Twine &Message) {
  if (!Contained)
    beginEnding();
  giveUp(Place, Message, Cause::Input);
}

static void onCrash(int Signal, siginfo_t *Info, void *Context) {
  // No frame of Clang's or LLVM's is nearly this large.
  constexpr intptr_t Near = 256 << 10;
  intptr_t Stack =
      static_cast<ucontext_t *>(Context)->uc_mcontext.gregs[REG_RSP];
  if (Signal == SIGSEGV &&
      std::abs(reinterpret_cast<intptr_t>(Info->si_addr) - Stack) < Near)
    giveUpHere(
        Twine("the code is nested too deeply: the stack ran out while ") +
            CurrentActivity,
        Cause::Input);
  bool IsAccess = Signal == SIGSEGV || Signal == SIGBUS;
  giveUpHere(Twine("stopped by ") +
                 (IsAccess ? "an invalid access" : "an abort") + " while " +
                 CurrentActivity,
             Cause::Bug);
}

static void handleLLVMErrors() {
  install_fatal_error_handler([](void *, const char *Reason, bool IsBug) {
    giveUpHere(Reason, IsBug ? Cause::Bug : Cause::Input);
  });
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    abandon("gpucc", Twine("out of memory while ") + CurrentActivity);
  });
  // LLVM installs its signal handlers once, on first use. That has to happen
  // now, or they would later replace others.
  sys::SetInterruptFunction(nullptr);
}

static void onInterrupt(int Signal, siginfo_t *, void *) {
  beginEnding();
  say("gpucc: error: interrupted by signal " + Twine(Signal));
  _exit(1);
}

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

void installCrashHandler() {
  IsProgram = true;
  expectReproducer();
  constexpr int Interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
  struct sigaction Inherited[std::size(Interrupts)];
  for (auto [Signal, Action] : zip(Interrupts, Inherited))
    sigaction(Signal, nullptr, &Action);

  handleLLVMErrors();
  install_out_of_memory_new_handler();
  for (int Signal : CrashSignals)
    handle(Signal, onCrash);
  for (auto [Signal, Action] : zip(Interrupts, Inherited))
    if (Action.sa_handler == SIG_IGN)
      signal(Signal, SIG_IGN);
    else
      handle(Signal, onInterrupt);
  handle(SIGVTALRM, onMemoryTick);
  handle(SIGXCPU, [](int, siginfo_t *, void *) {
    abandon("gpucc", Twine("out of processor time while ") + CurrentActivity);
  });
  for (int Signal : {SIGPIPE, SIGXFSZ})
    signal(Signal, SIG_IGN);
}

static void countWatches(int Change) {
  if (!IsProgram || !limits::memoryBytes())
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
    handle(Signal, onSignal);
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

std::string runContained(function_ref<void()> Work) {
  constexpr unsigned StackBytes = 8 << 20;
  BorrowedSignals Signals;
  Line Message;
  llvm::thread(std::optional(StackBytes), [&] {
    CrashStack ForThisThread;
    Contained = &Message;
    auto Recovery = std::make_unique<CrashRecoveryContext>();
    bool Finished = Recovery->RunSafely(Work);
    Contained = nullptr;
    if (Finished)
      return;
    // Its destructor would run Clang's clean-ups, on objects in any state.
    BuryPointer(std::move(Recovery));
    destroyOrphans();
    if (Message.empty())
      Message = "gpucc: error: LLVM ended the compile\n";
  }).join();
  return Message.str().str();
}

CrashStack::CrashStack() : Memory(64 << 10) {
  stack_t Stack = {Memory.data(), 0, Memory.size()};
  sigaltstack(&Stack, nullptr);
  ++FurtherThreads;
}

CrashStack::~CrashStack() {
  --FurtherThreads;
  stack_t None = {nullptr, SS_DISABLE, 0};
  sigaltstack(&None, nullptr);
}

void setCrashActivity(const char *Activity) { CurrentActivity = Activity; }

} // namespace gpucc
