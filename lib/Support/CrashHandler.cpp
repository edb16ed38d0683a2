#include "gpucc/Support/CrashHandler.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <cstring>
#include <unistd.h>

using namespace llvm;

namespace gpucc {

static thread_local const char *CurrentActivity = "compiling";

/// Uses only what is safe in a signal handler.
[[noreturn]] static void die(std::initializer_list<const char *> Message) {
  sys::RunInterruptHandlers();
  for (const char *Part : Message)
    if (write(STDERR_FILENO, Part, strlen(Part)) < 0)
      break;
  _exit(1);
}

static void onFatalError(void *, const char *Reason, bool) {
  die({"gpucc: error: ", Reason, "\n"});
}

static void onExhaustedMemory(void *, const char *, bool) {
  die({"gpucc: error: out of memory while ", CurrentActivity, "\n"});
}

static void onCrash(int Signal) {
  const char *Cause =
      Signal == SIGSEGV ? "a stack overflow or an invalid access" : "an abort";
  die({"gpucc: error: stopped by ", Cause, " while ", CurrentActivity, "\n"});
}

void installCrashHandler() {
  install_fatal_error_handler(onFatalError);
  install_bad_alloc_error_handler(onExhaustedMemory);
  install_out_of_memory_new_handler();

  // LLVM installs its handlers and an alternate stack once, on first use. That
  // has to happen now, or they would later replace ours.
  sys::SetInterruptFunction(nullptr);
  struct sigaction Action = {};
  Action.sa_handler = onCrash;
  Action.sa_flags = SA_ONSTACK;
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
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

void setCrashActivity(const char *Activity) { CurrentActivity = Activity; }

} // namespace gpucc
