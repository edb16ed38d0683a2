// Fences as OpenCL's events, and the releases that have to wait for them.

#ifndef GPUCC_RUNTIME_OPENCL_EVENTS_H
#define GPUCC_RUNTIME_OPENCL_EVENTS_H

#include "Context.h"
#include <functional>

namespace gpucc::hip::cl {

class Event final : public Fence {
public:
  explicit Event(cl_event Handle) : Handle(Handle) {}
  Event(const Event &) = delete;
  Event &operator=(const Event &) = delete;
  ~Event() override;

  bool done() override;
  void wait() override;
  int64_t nanoseconds() override;

  _cl_event *const Handle;

private:
  std::atomic<bool> HasSucceeded = false;
};

std::unique_ptr<Gate> makeUserEvent();

/// OpenCL forbids releasing any object but an event while a command waits for a
/// user event. So \p Release runs when none does.
void releaseObject(std::function<void()> Release);

template <typename T>
std::shared_ptr<T> own(T *Object, cl_int (*Release)(T *)) {
  return {Object, [Release](T *Last) {
            if (Last)
              releaseObject([=] { Release(Last); });
          }};
}

/// Notes the latest launch of a queue to which all memory has been announced.
/// A driver may touch that memory even if the kernel does not.
void noteAnnouncement(const Queue &In, std::shared_ptr<Fence> Launch);

/// Frees SVM when those launches have finished, after the buffer over it, if
/// there is one.
void releaseSVM(void *Base, cl_mem Buffer);

/// Waits until the oldest SVM that is yet to be freed can be. False if there is
/// none, or it may wait for the caller.
bool waitForSVM();

} // namespace gpucc::hip::cl

#endif
