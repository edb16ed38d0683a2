#include "gpucc/Support/ChildProcess.h"
#include "Orphans.h"
#include "gpucc/Support/Farewell.h"
#include "gpucc/Support/Limits.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <mutex>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace gpucc {

/// For killAll(), which can take no lock. Zero marks a free place.
static std::atomic<pid_t> Running[1024];

static void replaceRunning(pid_t Old, pid_t New) {
  for (std::atomic<pid_t> &Place : Running)
    if (pid_t Seen = Old; Place.compare_exchange_strong(Seen, New))
      return;
}

void ChildProcess::killAll() {
  for (pid_t Pid : Running)
    if (Pid)
      kill(-Pid, SIGKILL);
}

static std::mutex StartersGuard;
static std::map<ChildProcess *, pid_t> Starters;

void destroyOrphans() {
  std::vector<std::unique_ptr<ChildProcess>> Orphans;
  std::scoped_lock Lock(StartersGuard);
  for (auto [Child, Starter] : Starters)
    if (Starter == gettid())
      Orphans.emplace_back(Child);
}

namespace {

/// posix_spawn, but for one thing that it cannot do: have the child killed when
/// we are.
struct Spawn {
  std::vector<char *> Arguments, Environment;
  std::vector<int> Streams;
  pid_t Parent = getpid();
  int Failure = 0;

  pid_t start();
  static int inChild(void *Self);
};

} // namespace

/// This shares our memory, while the thread that started it waits.
int Spawn::inChild(void *Self) {
  auto &S = *static_cast<Spawn *>(Self);
  // With a group of its own, what it starts can be killed with it.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != S.Parent)
    return 1;
  for (auto [Number, Stream] : enumerate(S.Streams))
    dup2(Stream, Number);
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
  execvpe(S.Arguments[0], S.Arguments.data(), S.Environment.data());
  S.Failure = errno;
  return 1;
}

pid_t Spawn::start() {
  // For a script, execvp copies the arguments to the stack.
  size_t Size = (64 << 10) + 2 * sizeof(char *) * Arguments.size();
  std::unique_ptr<char[]> Stack(new char[Size]);
  sigset_t All, Before;
  sigfillset(&All);
  pthread_sigmask(SIG_SETMASK, &All, &Before);
  pid_t Pid = clone(inChild, Stack.get() + Size,
                    CLONE_VM | CLONE_VFORK | SIGCHLD, this);
  if (Pid < 0)
    Failure = errno;
  else
    replaceRunning(0, Pid);
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  return std::max(Pid, 0);
}

static std::vector<char *> environmentWith(MutableArrayRef<std::string> Own) {
  std::vector<char *> All;
  for (std::string &Setting : Own)
    All.push_back(Setting.data());
  auto Name = [](StringRef Setting) { return Setting.split('=').first; };
  for (char **Setting = environ; *Setting; ++Setting)
    if (!is_contained(map_range(Own, Name), Name(*Setting)))
      All.push_back(*Setting);
  All.push_back(nullptr);
  return All;
}

Expected<std::unique_ptr<ChildProcess>>
ChildProcess::start(ArrayRef<std::string> Command,
                    ArrayRef<std::string> Variables) {
  std::unique_ptr<ChildProcess> Child(new ChildProcess);
  {
    std::scoped_lock Lock(StartersGuard);
    Starters[Child.get()] = gettid();
  }
  Spawn Theirs;
  auto CleanUp = make_scope_exit([&] { for_each(Theirs.Streams, close); });

  // A socket pair is a pipe that can be written without risking SIGPIPE.
  for (int &Stream : Child->Streams) {
    int Ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends))
      return createStringError(sys::StrError());
    Stream = Ends[0];
    Theirs.Streams.push_back(Ends[1]);
  }
  std::vector<std::string> Words = Command, Settings = Variables;
  for (std::string &Word : Words)
    Theirs.Arguments.push_back(Word.data());
  Theirs.Arguments.push_back(nullptr);
  Theirs.Environment = environmentWith(Settings);
  Child->Pid = Theirs.start();
  if (Theirs.Failure)
    return createStringError(sys::StrError(Theirs.Failure));
  return Child;
}

ChildProcess::~ChildProcess() {
  if (Pid)
    end();
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    closeStream(Stream);
  std::scoped_lock Lock(StartersGuard);
  Starters.erase(this);
}

void ChildProcess::closeStream(int Stream) {
  if (Streams[Stream] >= 0)
    close(Streams[Stream]);
  Streams[Stream] = -1;
}

/// Leaves the child a zombie, so that its number stays ours to kill.
bool ChildProcess::hasEnded() const {
  siginfo_t Info = {};
  return waitid(P_PID, Pid, &Info, WEXITED | WNOHANG | WNOWAIT) || Info.si_pid;
}

std::string ChildProcess::end() {
  kill(-Pid, SIGKILL);
  replaceRunning(Pid, 0);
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

void ChildProcess::send(StringRef &Input) {
  ssize_t Sent = ::send(Streams[STDIN_FILENO], Input.data(), Input.size(),
                        MSG_NOSIGNAL | MSG_DONTWAIT);
  if (Sent >= 0)
    Input = Input.drop_front(Sent);
  else if (errno != EAGAIN && errno != EINTR)
    Input = {};
}

void ChildProcess::receive(int Stream, std::string &Text) {
  char Buffer[65536];
  ssize_t Size = sys::RetryAfterSignal(-1, read, Streams[Stream], &Buffer[0],
                                       sizeof Buffer);
  if (Size > 0)
    Text.append(Buffer, Size);
  else
    closeStream(Stream);
}

ChildProcess::Result ChildProcess::finish(StringRef Input, uint64_t Seconds) {
  using namespace std::chrono;
  if (rlim_t Bytes = limits::memoryBytes(); Bytes && Seconds) {
    rlimit Limit = {Bytes, Bytes};
    prlimit(Pid, RLIMIT_DATA, &Limit, nullptr);
  }
  Result R;
  nanoseconds Waited{}, Nap = 10us;
  // All three streams are served together, as either side may fill a buffer.
  while (R.Failure.empty()) {
    bool IsSilent = Streams[STDOUT_FILENO] < 0 && Streams[STDERR_FILENO] < 0;
    if (IsSilent && StringRef(R.Errors).ends_with(Farewell)) {
      R.Errors.resize(R.Errors.size() - Farewell.size());
      return R;
    }
    if (IsSilent && hasEnded())
      break;
    if (Input.empty() || IsSilent)
      closeStream(STDIN_FILENO);
    pollfd Events[] = {{Streams[STDIN_FILENO], POLLOUT, 0},
                       {Streams[STDOUT_FILENO], POLLIN, 0},
                       {Streams[STDERR_FILENO], POLLIN, 0}};
    // A program that has closed its streams is nearly always about to end.
    nanoseconds Slice = 500ms;
    if (IsSilent)
      Slice = Nap = std::min(Nap + Nap / 4, Slice);
    timespec Timeout = {0, Slice.count()};
    auto Start = steady_clock::now();
    ppoll(Events, std::size(Events), &Timeout, nullptr);
    // Time for which the whole job was suspended does not count.
    Waited += std::min(steady_clock::now() - Start, Slice);

    if (Events[STDIN_FILENO].revents)
      send(Input);
    if (Events[STDOUT_FILENO].revents)
      receive(STDOUT_FILENO, R.Output);
    if (Events[STDERR_FILENO].revents)
      receive(STDERR_FILENO, R.Errors);
    if (Seconds && Waited > seconds(Seconds))
      R.Failure = "did not finish in " + std::to_string(Seconds) +
                  " s (GPUCC_TRANSLATOR_TIMEOUT can allow more)";
    if (R.Output.size() + R.Errors.size() > limits::InputBytes)
      R.Failure = "wrote more than " +
                  std::to_string(limits::InputBytes >> 20) + " MiB";
  }
  std::string Ending = end();
  if (R.Failure.empty())
    R.Failure = Ending;
  return R;
}

} // namespace gpucc
