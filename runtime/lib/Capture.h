// A stream that is being captured adds nodes to a graph instead of running
// them.

#ifndef GPUCC_RUNTIME_CAPTURE_H
#define GPUCC_RUNTIME_CAPTURE_H

#include "Work.h"

namespace gpucc::hip {

struct Capture;

/// The nodes that a stream's next one would follow.
struct CapturePoint {
  /// It has expired when the capture has ended.
  std::weak_ptr<Capture> In;
  std::vector<hipGraphNode_t> After;
};

bool isCaptured(const Stream &S);
/// For a call that waits or asks. It also makes the capture invalid.
void refuseCapture(const Stream &S);

// These need a stream that is being captured.
void capture(const Stream &S, Work What);
void keepInCapture(const Stream &S, std::shared_ptr<void> Object);
CapturePoint pointOf(const Stream &S);

/// Has \p S take part in a capture, after \p Point. False if that has ended.
bool join(Stream &S, const CapturePoint &Point);

} // namespace gpucc::hip

#endif
