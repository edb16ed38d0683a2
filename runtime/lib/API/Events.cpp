// An event names a marker in a stream, and takes its time from that.

#include "Capture.h"
#include "Lifetime.h"

using namespace gpucc::hip;

namespace {

class Event {
public:
  Event(Device &Owner, bool IsTimed) : Owner(Owner), IsTimed(IsTimed) {}

  /// Empty until the event is first recorded.
  Command marker() {
    std::lock_guard Guard(Lock);
    if (!Captured.In.expired())
      fail(hipErrorCapturedEvent, "the event was last recorded in a capture");
    return Recorded;
  }
  CapturePoint point() {
    std::lock_guard Guard(Lock);
    return Captured;
  }
  void record(Stream &S) {
    std::lock_guard Guard(Lock);
    Recorded = S.submit(Marker{IsTimed});
    Captured = {};
  }
  void record(CapturePoint Point) {
    std::lock_guard Guard(Lock);
    Captured = std::move(Point);
  }

  Device &Owner;
  const bool IsTimed;

private:
  std::mutex Lock;
  Command Recorded;
  CapturePoint Captured;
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

hipEvent_t gpucc::hip::describe(hipEvent_t Handle) {
  eventOf(Handle);
  return Handle;
}

void gpucc::hip::submit(RecordEvent What, Stream &S) {
  std::shared_ptr<Event> E = eventOf(What.Handle);
  if (&S.Owner != &E->Owner)
    fail(hipErrorInvalidHandle,
         "the event and the stream belong to different devices");
  S.Owner.requireNoFailure();
  E->record(S);
}

void gpucc::hip::submit(WaitForEvent What, Stream &S) {
  S.submit(Marker(), eventOf(What.Handle)->marker());
}

hipError_t hipEventRecord(hipEvent_t Handle, hipStream_t Where) {
  return api([&] {
    std::shared_ptr<Stream> S = streamOf(Where);
    if (isCaptured(*S))
      eventOf(Handle)->record(pointOf(*S));
    else
      submit(RecordEvent{Handle}, *S);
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
    std::shared_ptr<Stream> S = streamOf(Where);
    if (!join(*S, eventOf(Handle)->point()))
      isCaptured(*S) ? capture(*S, WaitForEvent{Handle})
                     : submit(WaitForEvent{Handle}, *S);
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
