// Streams, and the order of the work in them.
//
// A stream is an in-order OpenCL queue. Every command has an event and a serial
// number, and a stream remembers its last. So no marker is needed to wait for a
// stream, and the null stream's ordering is a comparison of two numbers.

#ifndef GPUCC_RUNTIME_SCHEDULER_H
#define GPUCC_RUNTIME_SCHEDULER_H

#include "Platform.h"
#include <deque>
#include <functional>

namespace gpucc::hip {

/// A command that has been submitted. An empty one counts as finished.
struct Command {
  std::shared_ptr<_cl_event> Event;
  uint64_t Serial = 0;

  bool hasFinished() const;
  /// Unlike synchronize(), this prints nothing and reports no kernel's failure.
  void wait() const;
};

/// The arguments that all of OpenCL's enqueuing functions have.
struct Slot {
  cl_command_queue Queue;
  cl_uint WaitCount;
  const cl_event *Waits;
  cl_event *Event;

  template <typename Function, typename... Types>
  cl_int enqueue(Function Enqueue, Types... Arguments) const {
    return Enqueue(Queue, Arguments..., WaitCount, Waits, Event);
  }
};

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

  /// Has \p Enqueue add one command. No other does so at the same time.
  Command submit(const std::function<void(const Slot &)> &Enqueue);
  /// A command that does nothing, after \p After and the work so far.
  Command mark(const Command &After = {});
  /// Runs \p Task on another thread, after the work so far and before the rest.
  void callHost(std::function<void()> Task);

  void synchronize();
  bool isIdle();

  Device &Owner;
  const Kind Ordering;

private:
  friend class Scheduler;
  struct HostCall {
    Command After;
    std::function<void()> Task;
    std::shared_ptr<_cl_event> Done;
  };

  bool follows(const Stream &Other) const;
  std::vector<Command> outstanding();
  Command submitLocked(const std::function<void(const Slot &)> &Enqueue,
                       const Command &After);
  void runHostCalls();

  std::shared_ptr<_cl_command_queue> Queue;
  Command Last;
  /// A thread works through these for as long as there are any.
  std::deque<HostCall> HostCalls;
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
