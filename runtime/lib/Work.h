// What a call can put into a stream or into a graph. Each function is defined
// beside the calls of its kind.

#ifndef GPUCC_RUNTIME_WORK_H
#define GPUCC_RUNTIME_WORK_H

#include "Scheduler.h"

namespace gpucc::hip {

struct Graph;

struct KernelWork {
  Launch What;
  /// As the program has named it: a kernel's address, or a hipFunction_t.
  const void *Function;
  const Device *On;
};

struct ChildGraph {
  hipGraph_t Handle;
  std::shared_ptr<const Graph> Body;
};

struct WaitForEvent {
  hipEvent_t Handle;
};

struct RecordEvent {
  hipEvent_t Handle;
};

/// In the order of hipGraphNodeType.
using Work =
    std::variant<KernelWork, hipMemcpy3DParms, Fill, hipHostNodeParams,
                 ChildGraph, std::monostate, WaitForEvent, RecordEvent>;

// These check the parameters.
KernelWork describe(const hipKernelNodeParams &P);
hipMemcpy3DParms describe(const hipMemcpy3DParms &P);
Fill describe(const hipMemsetParams &P);
hipHostNodeParams describe(const hipHostNodeParams &P);
hipEvent_t describe(hipEvent_t Handle);

hipMemcpy3DParms plainCopy(void *To, const void *From, size_t Bytes,
                           hipMemcpyKind Kind);
/// A part of a variable, on the device of \p Where.
char *partOf(const void *Symbol, size_t Offset, size_t Bytes,
             hipStream_t Where = nullptr);
/// The same copy, in bytes and with the memory of each array in its place.
hipMemcpy3DParms withoutArrays(hipMemcpy3DParms P);
void copy(const hipMemcpy3DParms &P, hipStream_t Where, Mode M);

// For a stream that is not being captured. None of these waits.
void submit(const hipMemcpy3DParms &P, Stream &S);
void submit(const hipHostNodeParams &P, Stream &S);
void submit(WaitForEvent E, Stream &S);
void submit(RecordEvent E, Stream &S);

} // namespace gpucc::hip

#endif
