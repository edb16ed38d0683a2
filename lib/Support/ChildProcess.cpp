#include "gpucc/Support/ChildProcess.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <cstring>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace gpucc {

Expected<std::unique_ptr<ChildProcess>>
ChildProcess::start(ArrayRef<std::string> Command) {
  std::unique_ptr<ChildProcess> Child(new ChildProcess);
  std::vector<int> TheirEnds;
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  auto CleanUp = make_scope_exit([&] {
    posix_spawn_file_actions_destroy(&Actions);
    for_each(TheirEnds, close);
  });

  // A socket pair is a pipe that can be written without risking SIGPIPE.
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    int Ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends))
      return createStringError(sys::StrError());
    Child->Streams[Stream] = Ends[0];
    TheirEnds.push_back(Ends[1]);
    posix_spawn_file_actions_adddup2(&Actions, Ends[1], Stream);
  }

  std::vector<char *> Arguments;
  for (const std::string &Argument : Command)
    Arguments.push_back(const_cast<char *>(Argument.c_str()));
  Arguments.push_back(nullptr);
  pid_t Pid = 0;
  if (int Code = posix_spawnp(&Pid, Arguments[0], &Actions, nullptr,
                              Arguments.data(), environ))
    return createStringError(sys::StrError(Code));
  Child->Pid = Pid;
  return Child;
}

ChildProcess::~ChildProcess() {
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    closeStream(Stream);
  if (Pid) {
    kill(Pid, SIGKILL);
    wait();
  }
}

void ChildProcess::closeStream(int Stream) {
  if (Streams[Stream] >= 0)
    close(Streams[Stream]);
  Streams[Stream] = -1;
}

std::string ChildProcess::wait() {
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Pid, &Status, 0);
  Pid = 0;
  if (WIFSIGNALED(Status))
    return "was killed by signal " + std::to_string(WTERMSIG(Status)) + " (" +
           strsignal(WTERMSIG(Status)) + ")";
  if (WEXITSTATUS(Status))
    return "exited with status " + std::to_string(WEXITSTATUS(Status));
  return "";
}

ChildProcess::Result ChildProcess::finish(StringRef Input) {
  Result R;
  // All three streams are served together, as either side may fill a buffer.
  while (Streams[STDOUT_FILENO] >= 0 || Streams[STDERR_FILENO] >= 0) {
    if (Input.empty())
      closeStream(STDIN_FILENO);
    pollfd Events[] = {{Streams[STDIN_FILENO], POLLOUT, 0},
                       {Streams[STDOUT_FILENO], POLLIN, 0},
                       {Streams[STDERR_FILENO], POLLIN, 0}};
    if (sys::RetryAfterSignal(-1, poll, &Events[0], 3, -1) < 0) {
      kill(Pid, SIGKILL);
      break;
    }

    if (Events[STDIN_FILENO].revents) {
      ssize_t Sent = send(Streams[STDIN_FILENO], Input.data(), Input.size(),
                          MSG_NOSIGNAL | MSG_DONTWAIT);
      if (Sent >= 0)
        Input = Input.drop_front(Sent);
      else if (errno != EAGAIN && errno != EINTR)
        Input = {};
    }
    for (int Stream : {STDOUT_FILENO, STDERR_FILENO}) {
      if (!Events[Stream].revents)
        continue;
      char Buffer[65536];
      ssize_t Size = sys::RetryAfterSignal(-1, read, Streams[Stream],
                                           &Buffer[0], sizeof Buffer);
      if (Size > 0)
        (Stream == STDOUT_FILENO ? R.Output : R.Errors).append(Buffer, Size);
      else
        closeStream(Stream);
    }
  }
  closeStream(STDIN_FILENO);
  R.Failure = wait();
  return R;
}

} // namespace gpucc
