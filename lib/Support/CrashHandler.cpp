// Every way to fail ends in giveUp(). What is needed to clean up and to say why
// is safe in a signal handler. The source line and the reproducer are not, so
// they are found under an alarm, in case the crash holds a lock that they need.

#include "gpucc/Support/CrashHandler.h"
#include "Reproducer.h"
#include "Signals.h"
#include "gpucc/Support/Blame.h"
#include "gpucc/Support/ChildProcess.h"
#include "gpucc/Support/MemoryWatch.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <atomic>
#include <unistd.h>

using namespace llvm;

namespace gpucc {

static thread_local const char *CurrentActivity = "compiling";
thread_local Crash *Contained = nullptr;
static std::atomic<const std::function<std::string()> *> Blame = nullptr;

void setHandler(int Signal, void (*Handler)(int, siginfo_t *, void *)) {
  struct sigaction Action = {};
  Action.sa_sigaction = Handler;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  sigaction(Signal, &Action, nullptr);
}

static void say(const Twine &Message) {
  CrashMessage Text;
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
  setHandler(SIGALRM, [](int, siginfo_t *, void *) { _exit(1); });
  alarm(10);
  ChildProcess::killAll();
  sys::RunInterruptHandlers();
}

/// Clang keeps a stack of what it is working on, as in "k.cl:3:1: parsing".
static CrashMessage placeInSource() {
  for (const auto *Entry =
           static_cast<const PrettyStackTraceEntry *>(SavePrettyStackState());
       Entry; Entry = Entry->getNextEntry()) {
    CrashMessage Text;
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
    Place.toVector(Contained->Place);
    Message.toVector(Contained->Message);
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

void onCrash(int Signal, siginfo_t *Info, void *Context) {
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
  if (const auto *Describe = Blame.load(); Describe && IsAccess) {
    beginEnding();
    giveUp("gpucc", (*Describe)(), Cause::Input);
  }
  giveUpHere(Twine("stopped by ") +
                 (IsAccess ? "an invalid access" : "an abort") + " while " +
                 CurrentActivity,
             Cause::Bug);
}

void handleLLVMErrors() {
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

void installCrashHandler() {
  expectReproducer();
  constexpr int Interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
  struct sigaction Inherited[std::size(Interrupts)];
  for (auto [Signal, Action] : zip(Interrupts, Inherited))
    sigaction(Signal, nullptr, &Action);

  handleLLVMErrors();
  install_out_of_memory_new_handler();
  for (int Signal : CrashSignals)
    setHandler(Signal, onCrash);
  for (auto [Signal, Action] : zip(Interrupts, Inherited))
    if (Action.sa_handler == SIG_IGN)
      signal(Signal, SIG_IGN);
    else
      setHandler(Signal, onInterrupt);
  MemoryWatch::enable();
  setHandler(SIGXCPU, [](int, siginfo_t *, void *) {
    abandon("gpucc", Twine("out of processor time while ") + CurrentActivity);
  });
  for (int Signal : {SIGPIPE, SIGXFSZ})
    signal(Signal, SIG_IGN);
}

CrashStack::CrashStack() : Memory(64 << 10) {
  stack_t Stack = {Memory.data(), 0, Memory.size()};
  sigaltstack(&Stack, nullptr);
}

CrashStack::~CrashStack() {
  stack_t None = {nullptr, SS_DISABLE, 0};
  sigaltstack(&None, nullptr);
}

void blameInvalidAccesses(const std::function<std::string()> *Describe) {
  Blame = Describe;
}

void setCrashActivity(const char *Activity) { CurrentActivity = Activity; }

} // namespace gpucc
