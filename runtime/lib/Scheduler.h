// Streams, and the order of the work in them.
//
// A stream is a queue of the back end. Every command has a fence and a serial
// number, and a stream remembers its last. So no marker is needed to wait for a
// stream, and the null stream's ordering is a comparison of two numbers.

#ifndef GPUCC_RUNTIME_SCHEDULER_H
#define GPUCC_RUNTIME_SCHEDULER_H

#include "Operation.h"
#include <deque>

namespace gpucc::hip {

/// A command that has been submitted. An empty one counts as finished.
struct Command {
  std::shared_ptr<Fence> End;
  uint64_t Serial = 0;

  bool hasFinished() const;
  /// Unlike synchronize(), this prints nothing and reports no kernel's failure.
  void wait() const;
};

/// Whether a call returns only when its work is done.
enum class Mode { Sync, Async };

class Stream : public std::enable_shared_from_this<Stream> {
public:
  enum Kind {
    /// Ordered against all the device's blocking streams.
    Null,
    Blocking,
    NonBlocking
  };

  /// Only for create(), which makes the stream known to the others.
  Stream(Device &Owner, Kind K);
  static std::shared_ptr<Stream> create(Device &Owner, Kind K);

  /// All work enters here. It follows the work so far, and \p After.
  Command submit(const Operation &What, const Command &After = {});

  void synchronize();
  bool isIdle();

  Device &Owner;
  const Kind Ordering;

private:
  friend class Scheduler;
  struct PendingCall {
    Command After;
    std::function<void()> Task;
    std::unique_ptr<Gate> Done;
  };

  Command run(const Launch &L, const Command &After);
  Command run(const Copy &C, const Command &After);
  Command run(const Fill &F, const Command &After);
  Command run(const Marker &M, const Command &After);
  Command run(const HostCall &Call, const Command &After);

  /// For what a Queue takes.
  template <typename T> Command enqueue(const T &What, const Command &After) {
    std::lock_guard Guard(lock());
    return enqueueLocked(What, After);
  }
  template <typename T>
  Command enqueueLocked(const T &What, const Command &After) {
    return append(Work->submit(What, waitsFor(After)));
  }
  static std::mutex &lock();
  Queue::Waits waitsFor(const Command &After) const;
  Command append(std::shared_ptr<Fence> End);

  bool follows(const Stream &Other) const;
  std::vector<Command> outstanding();
  void runHostCalls();

  std::unique_ptr<Queue> Work;
  Command Last;
  /// A thread works through these for as long as there are any.
  std::deque<PendingCall> HostCalls;
};

/// Understands the null stream, and the other handles with fixed meanings.
std::shared_ptr<Stream> streamOf(hipStream_t Handle);
hipStream_t addStream(std::shared_ptr<Stream> S);
/// Work that is in the stream still runs.
void removeStream(hipStream_t Handle);

/// While one of these exists, a null handle means the thread's own stream.
struct PerThreadDefault {
  PerThreadDefault();
  ~PerThreadDefault();
};

/// Waits, prints what the finished kernels wrote, and reports their failure.
void synchronize(const Command &C, const Device &D);
/// The same if \p C has finished, and otherwise false.
bool query(const Command &C, const Device &D);

/// These wait and print, but leave a kernel's failure for others to report.
void waitForDevice(const Device &D);
void waitForAllDevices();

/// The last of every stream.
std::vector<Command> lastCommands();

/// If so, work may depend on anything that the host has yet to do.
bool hasPendingHostCalls();

} // namespace gpucc::hip

#endif
