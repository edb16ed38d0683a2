// A filter program that is started now and given its input later, so that its
// start-up overlaps our own work. llvm::sys::ExecuteNoWait has no pipes.

#ifndef GPUCC_SUPPORT_CHILDPROCESS_H
#define GPUCC_SUPPORT_CHILDPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <memory>
#include <sys/types.h>

namespace gpucc {

class ChildProcess {
public:
  struct Result {
    std::string Output;
    std::string Errors;
    /// How the program ended, as "exited with status 3"; empty on success.
    std::string Failure;
  };

  static llvm::Expected<std::unique_ptr<ChildProcess>>
  start(llvm::ArrayRef<std::string> Command);

  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;
  /// Kills the program if it is still running.
  ~ChildProcess();

  /// Sends the whole input, and waits for the program to end.
  Result finish(llvm::StringRef Input);

private:
  ChildProcess() = default;
  void closeStream(int Stream);
  std::string wait();

  pid_t Pid = 0;
  /// Our ends of the program's standard input, output and error.
  std::array<int, 3> Streams = {-1, -1, -1};
};

} // namespace gpucc

#endif
