#include "Events.h"
#include "Lifetime.h"
#include <algorithm>
#include <list>
#include <map>
#include <utility>

namespace gpucc::hip::cl {
namespace {

using Fences = std::vector<std::shared_ptr<Fence>>;

struct LeftSVM {
  void *Base;
  cl_mem Buffer;
  Fences Users;
};

struct Releases {
  std::mutex Lock;
  size_t ClosedGates = 0;
  std::map<const Queue *, std::shared_ptr<Fence>> Announcements;
  std::vector<std::function<void()>> Objects;
  std::list<LeftSVM> Memories;
  /// Spares a wait the lock.
  std::atomic<bool> HasMemories = false;

  /// Carries out those that can be by now.
  void sweep();
};

class UserEvent final : public Gate {
public:
  UserEvent();
  ~UserEvent() override { open(); }

  std::shared_ptr<Fence> fence() override { return Passed; }
  void open() override;

private:
  std::shared_ptr<Event> Passed;
  bool IsOpen = false;
};

} // namespace

void Releases::sweep() {
  if (!ClosedGates) {
    for (const std::function<void()> &Release : Objects)
      Release();
    Objects.clear();
  }
  Memories.remove_if([&](const LeftSVM &Left) {
    if ((Left.Buffer && ClosedGates) ||
        !std::all_of(Left.Users.begin(), Left.Users.end(),
                     [](const auto &User) { return User->done(); }))
      return false;
    if (Left.Buffer)
      CL.clReleaseMemObject(Left.Buffer);
    CL.clSVMFree(context().Handle, Left.Base);
    return true;
  });
  HasMemories = !Memories.empty();
}

Event::~Event() {
  if (!hasShutDown())
    CL.clReleaseEvent(Handle);
}

bool Event::done() {
  if (HasSucceeded)
    return true;
  cl_int Status = CL_QUEUED;
  // If even this fails, a wait reports it.
  if (CL.clGetEventInfo(Handle, CL_EVENT_COMMAND_EXECUTION_STATUS,
                        sizeof Status, &Status, nullptr) != CL_SUCCESS)
    return true;
  // Only a wait makes the command's writes visible.
  if (Status == CL_COMPLETE && CL.clWaitForEvents(1, &Handle) == CL_SUCCESS)
    HasSucceeded = true;
  // A failure is negative.
  return Status <= CL_COMPLETE;
}

void Event::wait() {
  if (cl_int Code = HasSucceeded ? CL_SUCCESS : CL.clWaitForEvents(1, &Handle))
    fail(hipErrorLaunchFailure,
         "a command failed in the driver: " + opencl::errorName(Code));
  HasSucceeded = true;
  if (Releases &R = immortal<Releases>(); R.HasMemories) {
    std::lock_guard Guard(R.Lock);
    R.sweep();
  }
}

int64_t Event::nanoseconds() {
  cl_ulong Time = 0;
  check(CL.clGetEventProfilingInfo(Handle, CL_PROFILING_COMMAND_END,
                                   sizeof Time, &Time, nullptr),
        "tell the time of an event");
  return Time;
}

UserEvent::UserEvent() {
  cl_int Code = CL_SUCCESS;
  cl_event Handle = CL.clCreateUserEvent(context().Handle, &Code);
  check(Code, "make an event");
  Passed = std::make_shared<Event>(Handle);
  Releases &R = immortal<Releases>();
  std::lock_guard Guard(R.Lock);
  ++R.ClosedGates;
}

void UserEvent::open() {
  if (std::exchange(IsOpen, true) || hasShutDown())
    return;
  CL.clSetUserEventStatus(Passed->Handle, CL_COMPLETE);
  Releases &R = immortal<Releases>();
  std::lock_guard Guard(R.Lock);
  --R.ClosedGates;
  R.sweep();
}

std::unique_ptr<Gate> makeUserEvent() { return std::make_unique<UserEvent>(); }

void releaseObject(std::function<void()> Release) {
  if (hasShutDown())
    return;
  Releases &R = immortal<Releases>();
  std::lock_guard Guard(R.Lock);
  R.Objects.push_back(std::move(Release));
  R.sweep();
}

void noteAnnouncement(const Queue &In, std::shared_ptr<Fence> Launch) {
  Releases &R = immortal<Releases>();
  std::lock_guard Guard(R.Lock);
  if (Launch)
    R.Announcements[&In] = std::move(Launch);
  else
    R.Announcements.erase(&In);
}

void releaseSVM(void *Base, cl_mem Buffer) {
  if (hasShutDown())
    return;
  Releases &R = immortal<Releases>();
  std::lock_guard Guard(R.Lock);
  LeftSVM &Left = R.Memories.emplace_back(LeftSVM{Base, Buffer});
  for (const auto &[In, Launch] : R.Announcements)
    Left.Users.push_back(Launch);
  R.sweep();
}

bool waitForSVM() {
  Releases &R = immortal<Releases>();
  std::unique_lock Guard(R.Lock);
  if (R.Memories.empty() || R.ClosedGates)
    return false;
  Fences Users = R.Memories.front().Users;
  Guard.unlock();
  for (const std::shared_ptr<Fence> &User : Users)
    User->wait();
  Guard.lock();
  R.sweep();
  return true;
}

} // namespace gpucc::hip::cl
