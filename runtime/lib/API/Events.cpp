// An event names a marker in a stream, and takes its time from that.

#include "Lifetime.h"
#include "Scheduler.h"

using namespace gpucc::hip;

namespace {

class Event {
public:
  Event(Device &Owner, bool IsTimed) : Owner(Owner), IsTimed(IsTimed) {}

  /// Empty until the event is first recorded.
  Command marker() {
    std::lock_guard Guard(Lock);
    return Recorded;
  }
  void record(Stream &S) {
    std::lock_guard Guard(Lock);
    Recorded = S.submit(Marker{IsTimed});
  }

  Device &Owner;
  const bool IsTimed;

private:
  std::mutex Lock;
  Command Recorded;
};

struct Events : HandleTable<hipEvent_t, Event> {
  Events() : HandleTable("event") {}
};

} // namespace

static std::shared_ptr<Event> eventOf(hipEvent_t Handle) {
  return immortal<Events>().get(Handle);
}

hipError_t hipEventCreateWithFlags(hipEvent_t *Handle, unsigned Flags) {
  return api([&] {
    if (Flags & hipEventInterprocess)
      fail(hipErrorNotSupported, "processes cannot share an event");
    requireFlags(Flags, hipEventBlockingSync | hipEventDisableTiming |
                            hipEventDisableSystemFence |
                            hipEventReleaseToDevice | hipEventReleaseToSystem);
    hipEvent_t &Result = out(Handle);
    Result = immortal<Events>().add(std::make_shared<Event>(
        currentDevice(), !(Flags & hipEventDisableTiming)));
  });
}

hipError_t hipEventCreate(hipEvent_t *Handle) {
  return hipEventCreateWithFlags(Handle, hipEventDefault);
}

hipError_t hipEventDestroy(hipEvent_t Handle) {
  return api([&] { immortal<Events>().take(Handle); });
}

hipError_t hipEventRecord(hipEvent_t Handle, hipStream_t Where) {
  return api([&] {
    std::shared_ptr<Stream> S = streamOf(Where);
    std::shared_ptr<Event> E = eventOf(Handle);
    if (&S->Owner != &E->Owner)
      fail(hipErrorInvalidHandle,
           "the event and the stream belong to different devices");
    S->Owner.requireNoFailure();
    E->record(*S);
  });
}

hipError_t hipEventQuery(hipEvent_t Handle) {
  return poll([&] {
    std::shared_ptr<Event> E = eventOf(Handle);
    return query(E->marker(), E->Owner);
  });
}

hipError_t hipEventSynchronize(hipEvent_t Handle) {
  return api([&] {
    std::shared_ptr<Event> E = eventOf(Handle);
    synchronize(E->marker(), E->Owner);
  });
}

hipError_t hipStreamWaitEvent(hipStream_t Where, hipEvent_t Handle,
                              unsigned Flags) {
  return api([&] {
    requireFlags(Flags, 0);
    streamOf(Where)->submit(Marker(), eventOf(Handle)->marker());
  });
}

static Command timedMarker(Event &E) {
  Command Recorded = E.marker();
  if (!E.IsTimed)
    fail(hipErrorInvalidHandle, "the event has hipEventDisableTiming");
  if (!Recorded.End)
    fail(hipErrorInvalidHandle, "the event has not been recorded");
  return Recorded;
}

hipError_t hipEventElapsedTime(float *Milliseconds, hipEvent_t From,
                               hipEvent_t To) {
  return poll([&] {
    float &Result = out(Milliseconds);
    std::shared_ptr<Event> Start = eventOf(From), Stop = eventOf(To);
    if (&Start->Owner != &Stop->Owner)
      fail(hipErrorInvalidHandle, "the events belong to different devices");
    Command First = timedMarker(*Start), Second = timedMarker(*Stop);
    if (!query(First, Start->Owner) || !query(Second, Stop->Owner))
      return false;
    requireDriver();
    Result = double(Second.End->nanoseconds() - First.End->nanoseconds()) / 1e6;
    return true;
  });
}
