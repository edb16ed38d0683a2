// What the crash handler shares with contained runs and the memory watch.

#ifndef GPUCC_LIB_SUPPORT_SIGNALS_H
#define GPUCC_LIB_SUPPORT_SIGNALS_H

#include "llvm/ADT/SmallString.h"
#include <csignal>

namespace gpucc {

using CrashMessage = llvm::SmallString<1024>;

constexpr int CrashSignals[] = {SIGSEGV, SIGBUS,  SIGILL,
                                SIGFPE,  SIGABRT, SIGTRAP};

struct Crash {
  /// As in "k.cl:3:1", or "gpucc".
  CrashMessage Place, Message;
};

/// Where the error goes, within runContained().
extern thread_local Crash *Contained;

/// Has \p Handler run on the thread's CrashStack.
void setHandler(int Signal, void (*Handler)(int, siginfo_t *, void *));

/// The handler of the CrashSignals. It does not return.
void onCrash(int Signal, siginfo_t *Info, void *Context);

/// Treats LLVM's fatal errors and failed allocations like crashes.
void handleLLVMErrors();

} // namespace gpucc

#endif
