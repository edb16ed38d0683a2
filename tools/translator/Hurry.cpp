// Runs in the translator's process, as part of cmake/LeanLLVM.cmake's library.
// gpucc waits from when it sends the input until it has the output, so work is
// moved to before and after that.

#include "gpucc/Support/Farewell.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <unistd.h>

static void sayFarewell(int Status, void *) {
  if (Status)
    return;
  llvm::outs().flush();
  if (llvm::outs().has_error() || fflush(stdout) || ferror(stdout))
    return;
  fwrite(gpucc::Farewell.data(), 1, gpucc::Farewell.size(), stderr);
  close(STDOUT_FILENO);
  close(STDERR_FILENO);
  _exit(0);
}

/// Takes the page faults of a small translation's heap.
static void prepareHeap() {
  constexpr int Bytes = 1 << 20;
  mallopt(M_MMAP_THRESHOLD, 32 * Bytes);
  mallopt(M_TRIM_THRESHOLD, 64 * Bytes);
  if (void *Heap = malloc(Bytes)) {
    explicit_bzero(Heap, Bytes);
    free(Heap);
  }
}

[[gnu::constructor]] static void hurry() {
  prepareHeap();
  // exit() destroys this before any global, and then runs the newest handler.
  thread_local auto AtExit =
      llvm::make_scope_exit([] { on_exit(sayFarewell, nullptr); });
}
