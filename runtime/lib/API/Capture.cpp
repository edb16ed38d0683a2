// Stream capture. Every mode is as the relaxed one: what other streams and
// threads do meanwhile runs as usual.

#include "Capture.h"
#include "Graph.h"
#include <set>

using namespace gpucc::hip;

struct gpucc::hip::Capture {
  const Stream *Origin;
  uint64_t Id;
  std::shared_ptr<Graph> Body = std::make_shared<Graph>();
  bool IsValid = true;
};

namespace {

struct Participant {
  std::shared_ptr<Stream> Which;
  std::shared_ptr<Capture> In;
  NodeList After;
};

struct Participants : std::map<const Stream *, Participant> {
  uint64_t LastId = 0;
};

} // namespace

/// Spares other programs the lock.
static std::atomic<unsigned> OpenCaptures = 0;

static Participant *participantOf(const Stream &S) {
  auto Found = immortal<Participants>().find(&S);
  return Found == immortal<Participants>().end() ? nullptr : &Found->second;
}

static Participant &validParticipant(const Stream &S) {
  Participant *M = participantOf(S);
  if (!M || !M->In->IsValid)
    fail(hipErrorStreamCaptureInvalidated, "the capture has failed or ended");
  return *M;
}

bool gpucc::hip::isCaptured(const Stream &S) {
  if (!OpenCaptures)
    return false;
  std::lock_guard Guard(graphLock());
  return participantOf(S);
}

void gpucc::hip::refuseCapture(const Stream &S) {
  if (!isCaptured(S))
    return;
  std::lock_guard Guard(graphLock());
  validParticipant(S).In->IsValid = false;
  fail(hipErrorStreamCaptureUnsupported, "the stream is being captured");
}

void gpucc::hip::capture(const Stream &S, Work What) {
  std::lock_guard Guard(graphLock());
  Participant &M = validParticipant(S);
  M.After = {M.In->Body->add(std::move(What), M.After)};
}

void gpucc::hip::keepInCapture(const Stream &S, std::shared_ptr<void> Object) {
  std::lock_guard Guard(graphLock());
  validParticipant(S).In->Body->Kept.push_back(std::move(Object));
}

CapturePoint gpucc::hip::pointOf(const Stream &S) {
  std::lock_guard Guard(graphLock());
  const Participant &M = validParticipant(S);
  return {M.In, M.After};
}

bool gpucc::hip::join(Stream &S, const CapturePoint &Point) {
  if (Point.In.expired())
    return false;
  std::lock_guard Guard(graphLock());
  std::shared_ptr<Capture> In = Point.In.lock();
  if (!In)
    return false;
  if (S.Ordering == Stream::Null)
    fail(hipErrorStreamCaptureImplicit, "the null stream cannot be captured");
  Participant &M = immortal<Participants>()
                       .try_emplace(&S, Participant{S.shared_from_this(), In})
                       .first->second;
  if (M.In != In) {
    M.In->IsValid = false;
    fail(hipErrorStreamCaptureMerge, "the event is of another capture");
  }
  for (hipGraphNode_t Earlier : Point.After)
    if (!std::count(M.After.begin(), M.After.end(), Earlier))
      M.After.push_back(Earlier);
  return true;
}

static void checkMode(hipStreamCaptureMode Mode) {
  require(unsigned(Mode) <= hipStreamCaptureModeRelaxed,
          "there is no such mode");
}

hipError_t hipStreamBeginCapture(hipStream_t Where, hipStreamCaptureMode Mode) {
  return graphAPI([&] {
    checkMode(Mode);
    std::shared_ptr<Stream> S = streamOf(Where);
    if (S->Ordering == Stream::Null)
      fail(hipErrorStreamCaptureUnsupported,
           "the null stream cannot be captured");
    if (participantOf(*S))
      fail(hipErrorIllegalState, "the stream is being captured already");
    Participants &All = immortal<Participants>();
    All[S.get()] = {S,
                    std::make_shared<Capture>(Capture{S.get(), ++All.LastId})};
    ++OpenCaptures;
  });
}

/// Whether \p M follows all the work of its capture.
static bool isJoined(const Participant &M) {
  std::set<hipGraphNode_t> Followed(M.After.begin(), M.After.end());
  for (const auto &[Handle, N] : M.In->Body->Nodes)
    Followed.insert(N.After.begin(), N.After.end());
  return Followed.size() == M.In->Body->Nodes.size();
}

hipError_t hipStreamEndCapture(hipStream_t Where, hipGraph_t *Result) {
  return graphAPI([&] {
    out(Result) = nullptr;
    std::shared_ptr<Stream> S = streamOf(Where);
    if (!participantOf(*S))
      fail(hipErrorIllegalState, "the stream is not being captured");
    Participant M = *participantOf(*S);
    if (M.In->Origin != S.get())
      fail(hipErrorStreamCaptureUnmatched, "another stream began the capture");
    Participants &All = immortal<Participants>();
    for (auto Each = All.begin(); Each != All.end();)
      Each = Each->second.In == M.In ? All.erase(Each) : std::next(Each);
    --OpenCaptures;
    if (!M.In->IsValid)
      fail(hipErrorStreamCaptureInvalidated, "a call could not be captured");
    if (!isJoined(M))
      fail(hipErrorStreamCaptureUnjoined,
           "this stream has not waited for all the work of the others");
    *Result = graphs().add(M.In->Body);
  });
}

hipError_t hipStreamGetCaptureInfo(hipStream_t Where,
                                   hipStreamCaptureStatus *Status,
                                   unsigned long long *Id) {
  return graphAPI([&] {
    const Participant *M = participantOf(*streamOf(Where));
    out(Status) = !M               ? hipStreamCaptureStatusNone
                  : M->In->IsValid ? hipStreamCaptureStatusActive
                                   : hipStreamCaptureStatusInvalidated;
    if (M && Id)
      *Id = M->In->Id;
  });
}

hipError_t hipStreamIsCapturing(hipStream_t Where,
                                hipStreamCaptureStatus *Status) {
  return hipStreamGetCaptureInfo(Where, Status, nullptr);
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *Mode) {
  static thread_local hipStreamCaptureMode Own = hipStreamCaptureModeGlobal;
  return api([&] {
    checkMode(out(Mode));
    std::swap(*Mode, Own);
  });
}
