// Turns a crash, or a compile that outgrows its limits, into an error.
//
// A program ends with a message and status 1. Within runContained(), only the
// one compile ends.

#ifndef GPUCC_SUPPORT_CRASHHANDLER_H
#define GPUCC_SUPPORT_CRASHHANDLER_H

#include "llvm/ADT/Twine.h"
#include <vector>

namespace gpucc {

/// Lets the handler run when the stack of a further thread has overflowed.
class CrashStack {
public:
  CrashStack();
  CrashStack(const CrashStack &) = delete;
  CrashStack &operator=(const CrashStack &) = delete;
  ~CrashStack();

private:
  std::vector<char> Memory;
};

/// For a program's main(). A crash, exhausted memory or an interrupt leaves no
/// temporary file and no child process, and a crash leaves a reproducer. A
/// closed pipe or a file size limit becomes an ordinary write error.
void installCrashHandler();

/// Gives up at once, with an error at \p Place, as in "k.cl:3:1".
[[noreturn]] void abandon(const llvm::Twine &Place, const llvm::Twine &Message);

/// Names what is being done, for the message: "while <Activity>".
void setCrashActivity(const char *Activity);

} // namespace gpucc

#endif
