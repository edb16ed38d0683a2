// The entry point of gpucc, and of gpucc-shared, which is the same program
// linked with the shared LLVM so that it can load other people's plugins.

#include "gpucc/Commands/Commands.h"
#include "gpucc/Driver/Driver.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Heap.h"
#include "clang/Basic/Stack.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <malloc.h>

#include <unistd.h>

using namespace gpucc;

/// A small compile would otherwise grow its heap in hundreds of steps.
static void tuneHeap() {
  mallopt(M_TOP_PAD, HeapReserve);
  mallopt(M_MMAP_THRESHOLD, HeapReserve / 2);
  mallopt(M_TRIM_THRESHOLD, 2 * HeapReserve);
}

static bool run(llvm::ArrayRef<const char *> Raw) {
  std::vector<std::string> Arguments;
  if (!succeeded(expandResponseFiles(Raw.drop_front()).moveInto(Arguments)))
    return false;
  if (!GPUCC_SHARED_LLVM && usesPlugins(Arguments)) {
    // The twin has to know the response files, but cannot read a pipe again.
    if (llvm::all_of(Raw, [](llvm::StringRef Argument) {
          return !Argument.consume_front("@") ||
                 llvm::sys::fs::is_regular_file(Argument);
        }))
      Arguments.assign(Raw.begin() + 1, Raw.end());
    return succeeded(handOverToSharedDriver(Raw[0], Arguments));
  }
  if (Command Run = Arguments.empty() ? nullptr : findCommand(Arguments[0]))
    return Run(llvm::ArrayRef(Arguments).drop_front());
  Options Opts;
  if (!succeeded(parseOptions(Arguments).moveInto(Opts)))
    return false;
  std::vector<std::string> More = hipccFlags(Opts);
  llvm::append_range(Arguments, More);
  return (More.empty() || succeeded(parseOptions(Arguments).moveInto(Opts))) &&
         runDriver(Opts);
}

int main(int Count, const char **Arguments) {
  tuneHeap();
  auto Skipped = preferHugePages();
  clang::noteBottomOfStack();
  installCrashHandler();
  guardFiles();
  if (llvm::sys::Process::FixupStandardFileDescriptors())
    return 1;
  bool Succeeded = run(llvm::ArrayRef(Arguments, Count));

  llvm::outs().flush();
  if (llvm::outs().has_error())
    Succeeded = succeeded(llvm::createStringError(
        "cannot write to standard output: " + llvm::outs().error().message()));
  // Destroying LLVM's globals would only take time.
  fflush(nullptr);
  _exit(Succeeded ? 0 : 1);
}
