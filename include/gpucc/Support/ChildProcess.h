// A filter program that is started now and given its input later, so that its
// start-up overlaps our own work. llvm::sys::ExecuteNoWait has no pipes.
//
// The program is killed when the thread that started it ends, by whatever
// means.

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

  /// The program has our environment, and \p Variables, as NAME=VALUE.
  static llvm::Expected<std::unique_ptr<ChildProcess>>
  start(llvm::ArrayRef<std::string> Command,
        llvm::ArrayRef<std::string> Variables = {});

  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;
  /// Kills the program if it is still running.
  ~ChildProcess();

  /// Sends the whole input, and waits for the program's end or its Farewell.
  /// Unless \p Seconds is zero, it has that long, and limits::memoryBytes().
  Result finish(llvm::StringRef Input, uint64_t Seconds);

  /// Safe in a signal handler.
  static void killAll();

private:
  ChildProcess() = default;
  void closeStream(int Stream);
  void send(llvm::StringRef &Input);
  void receive(int Stream, std::string &Text);
  bool hasEnded() const;
  /// Kills what is left of the program. Returns how it ended.
  std::string end();

  pid_t Pid = 0;
  /// Our ends of the program's standard input, output and error.
  std::array<int, 3> Streams = {-1, -1, -1};
};

} // namespace gpucc

#endif
