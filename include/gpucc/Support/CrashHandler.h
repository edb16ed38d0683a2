// Turns a crash into a message and status 1.

#ifndef GPUCC_SUPPORT_CRASHHANDLER_H
#define GPUCC_SUPPORT_CRASHHANDLER_H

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

/// For a program's main(): fatal LLVM errors, exhausted memory and crash
/// signals remove temporary files, print a message and exit with status 1. A
/// closed pipe or a file size limit becomes an ordinary write error.
void installCrashHandler();

/// Names what is being done, for the message: "while <Activity>".
void setCrashActivity(const char *Activity);

} // namespace gpucc

#endif
