// Streams, and the host functions that run in them.

#include "Scheduler.h"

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

hipError_t hipStreamQuery(hipStream_t Handle) {
  return poll([&] { return streamOf(Handle)->isIdle(); });
}

hipError_t hipStreamSynchronize(hipStream_t Handle) {
  return api([&] { streamOf(Handle)->synchronize(); });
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

hipError_t hipStreamIsCapturing(hipStream_t Handle,
                                hipStreamCaptureStatus *Status) {
  return api([&] {
    streamOf(Handle);
    out(Status) = hipStreamCaptureStatusNone;
  });
}

hipError_t hipStreamAddCallback(hipStream_t Handle,
                                hipStreamCallback_t Callback, void *Data,
                                unsigned Flags) {
  return api([&] {
    require(Callback != nullptr, "the callback is null");
    requireFlags(Flags, 0);
    std::shared_ptr<Stream> S = streamOf(Handle);
    S->submit(
        HostCall{[=, &D = S->Owner] { Callback(Handle, D.Failure, Data); }});
  });
}

hipError_t hipLaunchHostFunc(hipStream_t Handle, hipHostFn_t Function,
                             void *Data) {
  return api([&] {
    require(Function != nullptr, "the function is null");
    std::shared_ptr<Stream> S = streamOf(Handle);
    S->Owner.requireNoFailure();
    S->submit(HostCall{[=, &D = S->Owner] {
      // Unlike a callback, it could not be told that its input is wrong.
      if (D.Failure == hipSuccess)
        Function(Data);
    }});
  });
}
