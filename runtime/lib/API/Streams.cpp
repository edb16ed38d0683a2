// Streams, and the host functions that run in them.

#include "Capture.h"

using namespace gpucc::hip;

hipError_t hipStreamCreateWithFlags(hipStream_t *Handle, unsigned Flags) {
  return api([&] {
    requireFlags(Flags, hipStreamNonBlocking);
    hipStream_t &Result = out(Handle);
    Result = addStream(Stream::create(
        currentDevice(), Flags ? Stream::NonBlocking : Stream::Blocking));
  });
}

hipError_t hipStreamCreate(hipStream_t *Handle) {
  return hipStreamCreateWithFlags(Handle, hipStreamDefault);
}

// There is one priority, and HIP clamps any other to the range.

hipError_t hipStreamCreateWithPriority(hipStream_t *Handle, unsigned Flags,
                                       int) {
  return hipStreamCreateWithFlags(Handle, Flags);
}

hipError_t hipDeviceGetStreamPriorityRange(int *Least, int *Greatest) {
  return api([&] {
    platform();
    for (int *Bound : {Least, Greatest})
      if (Bound)
        *Bound = 0;
  });
}

hipError_t hipStreamGetPriority(hipStream_t Handle, int *Priority) {
  return api([&] {
    streamOf(Handle);
    out(Priority) = 0;
  });
}

hipError_t hipStreamDestroy(hipStream_t Handle) {
  return api([&] { removeStream(Handle); });
}

static std::shared_ptr<Stream> runningStream(hipStream_t Handle) {
  std::shared_ptr<Stream> S = streamOf(Handle);
  refuseCapture(*S);
  return S;
}

hipError_t hipStreamQuery(hipStream_t Handle) {
  return poll([&] { return runningStream(Handle)->isIdle(); });
}

hipError_t hipStreamSynchronize(hipStream_t Handle) {
  return api([&] { runningStream(Handle)->synchronize(); });
}

hipError_t hipStreamGetFlags(hipStream_t Handle, unsigned *Flags) {
  return api([&] {
    out(Flags) = streamOf(Handle)->Ordering == Stream::NonBlocking
                     ? hipStreamNonBlocking
                     : hipStreamDefault;
  });
}

hipError_t hipStreamGetDevice(hipStream_t Handle, hipDevice_t *Ordinal) {
  return api([&] { out(Ordinal) = streamOf(Handle)->Owner.Ordinal; });
}

int hipGetStreamDeviceId(hipStream_t Handle) {
  int Ordinal = -1;
  hipStreamGetDevice(Handle, &Ordinal);
  return Ordinal;
}

hipError_t hipStreamAddCallback(hipStream_t Handle,
                                hipStreamCallback_t Callback, void *Data,
                                unsigned Flags) {
  return api([&] {
    require(Callback != nullptr, "the callback is null");
    requireFlags(Flags, 0);
    std::shared_ptr<Stream> S = runningStream(Handle);
    S->submit(
        HostCall{[=, &D = S->Owner] { Callback(Handle, D.Failure, Data); }});
  });
}

hipHostNodeParams gpucc::hip::describe(const hipHostNodeParams &P) {
  require(P.fn != nullptr, "the function is null");
  return P;
}

void gpucc::hip::submit(const hipHostNodeParams &P, Stream &S) {
  S.Owner.requireNoFailure();
  S.submit(HostCall{[P, &D = S.Owner] {
    // Unlike a callback, it could not be told that its input is wrong.
    if (D.Failure == hipSuccess)
      P.fn(P.userData);
  }});
}

hipError_t hipLaunchHostFunc(hipStream_t Handle, hipHostFn_t Function,
                             void *Data) {
  return api([&] {
    hipHostNodeParams Call = describe(hipHostNodeParams{Function, Data});
    std::shared_ptr<Stream> S = streamOf(Handle);
    isCaptured(*S) ? capture(*S, Call) : submit(Call, *S);
  });
}
