#include "Queue.h"
#include "Events.h"
#include "Operation.h"
#include "Program.h"
#include "Slabs.h"

namespace gpucc::hip::cl {
namespace {

class CommandQueue final : public Queue {
public:
  explicit CommandQueue(const opencl::Device &On);
  ~CommandQueue() override { noteAnnouncement(*this, nullptr); }

  std::shared_ptr<Fence> submit(const Dispatch &D, const Waits &W) override;
  std::shared_ptr<Fence> submit(const Copy &C, const Waits &W) override;
  std::shared_ptr<Fence> submit(const Fill &F, const Waits &W) override;
  std::shared_ptr<Fence> submit(const Marker &, const Waits &W) override {
    return enqueue(W, "enqueue a marker", CL.clEnqueueMarkerWithWaitList);
  }

private:
  /// Adds the arguments that all of OpenCL's enqueuing functions have.
  template <typename Function, typename... Types>
  std::shared_ptr<Fence> enqueue(const Waits &W, const char *Action,
                                 Function Enqueue, Types... Arguments);
  std::shared_ptr<Fence> copyRectangle(const Region &To, const Region &From,
                                       const Waits &W);

  std::shared_ptr<_cl_command_queue> Handle;
};

} // namespace

CommandQueue::CommandQueue(const opencl::Device &On) {
  cl_int Code = CL_SUCCESS;
  Handle = own(CL.clCreateCommandQueue(context().Handle, On.Handle,
                                       CL_QUEUE_PROFILING_ENABLE, &Code),
               CL.clReleaseCommandQueue);
  check(Code, "make a queue");
}

template <typename Function, typename... Types>
std::shared_ptr<Fence> CommandQueue::enqueue(const Waits &W, const char *Action,
                                             Function Enqueue,
                                             Types... Arguments) {
  std::vector<cl_event> Events;
  Events.reserve(W.size());
  for (const Fence *F : W)
    Events.push_back(static_cast<const Event *>(F)->Handle);
  cl_event New = nullptr;
  check(Enqueue(Handle.get(), Arguments..., Events.size(),
                Events.empty() ? nullptr : Events.data(), &New),
        Action);
  auto Done = std::make_shared<Event>(New);
  check(CL.clFlush(Handle.get()), "start a command");
  return Done;
}

std::shared_ptr<Fence> CommandQueue::submit(const Dispatch &D, const Waits &W) {
  auto &K = static_cast<KernelObject &>(D.Code);
  std::shared_ptr<const ReachableSlabs> Slabs =
      D.ReachesAnything ? reachableSlabs() : nullptr;
  K.announce(Slabs.get());
  K.setArguments(D);

  const Launch &L = D.What;
  const size_t Local[] = {L.Block.x, L.Block.y, L.Block.z};
  const size_t Global[] = {L.Grid.x * Local[0], L.Grid.y * Local[1],
                           L.Grid.z * Local[2]};
  std::shared_ptr<Fence> Done =
      enqueue(W, "launch the kernel", CL.clEnqueueNDRangeKernel, K.handle(), 3,
              nullptr, Global, Local);
  if (Slabs)
    noteAnnouncement(*this, Done);
  return Done;
}

/// Null for memory that OpenCL did not allocate.
static Slab *slabOf(const Region &R) {
  return R.Home && R.Home->memory() ? &slabOf(*R.Home->memory()) : nullptr;
}

std::shared_ptr<Fence> CommandQueue::copyRectangle(const Region &To,
                                                   const Region &From,
                                                   const Waits &W) {
  Slab *T = slabOf(To), *F = slabOf(From);
  const size_t ToOrigin[3] = {T ? size_t(To.Start - T->Base) : 0};
  const size_t FromOrigin[3] = {F ? size_t(From.Start - F->Base) : 0};
  const size_t Extent[] = {To.Extent.width, To.Extent.height, To.Extent.depth};
  if (T && F)
    return enqueue(W, "copy rows", CL.clEnqueueCopyBufferRect, F->buffer(),
                   T->buffer(), FromOrigin, ToOrigin, Extent, From.RowPitch,
                   From.SlicePitch, To.RowPitch, To.SlicePitch);
  if (T)
    return enqueue(W, "write rows", CL.clEnqueueWriteBufferRect, T->buffer(),
                   CL_FALSE, ToOrigin, FromOrigin, Extent, To.RowPitch,
                   To.SlicePitch, From.RowPitch, From.SlicePitch, From.Start);
  return enqueue(W, "read rows", CL.clEnqueueReadBufferRect, F->buffer(),
                 CL_FALSE, FromOrigin, ToOrigin, Extent, From.RowPitch,
                 From.SlicePitch, To.RowPitch, To.SlicePitch, To.Start);
}

std::shared_ptr<Fence> CommandQueue::submit(const Copy &C, const Waits &W) {
  auto CopyBytes = [&](char *To, const char *From, size_t Bytes) {
    return enqueue(W, "copy memory", CL.clEnqueueSVMMemcpy, CL_FALSE, To, From,
                   Bytes);
  };
  if (C.To.isContiguous() && C.From.isContiguous())
    return CopyBytes(C.To.Start, C.From.Start, C.To.Span);
  // Within one buffer, OpenCL wants the same pitches on both sides.
  if (slabOf(C.To) != slabOf(C.From))
    return copyRectangle(C.To, C.From, W);
  std::shared_ptr<Fence> Last;
  for (size_t I = 0; I < C.To.rows(); ++I)
    Last = CopyBytes(C.To.row(I), C.From.row(I), C.To.Extent.width);
  return Last;
}

std::shared_ptr<Fence> CommandQueue::submit(const Fill &F, const Waits &W) {
  auto FillBytes = [&](char *Start, size_t Bytes) {
    return enqueue(W, "fill memory", CL.clEnqueueSVMMemFill, Start, &F.Value,
                   F.ValueBytes, Bytes);
  };
  if (F.To.isContiguous())
    return FillBytes(F.To.Start, F.To.Span);
  std::shared_ptr<Fence> Last;
  for (size_t I = 0; I < F.To.rows(); ++I)
    Last = FillBytes(F.To.row(I), F.To.Extent.width);
  return Last;
}

std::unique_ptr<Queue> makeCommandQueue(const opencl::Device &On) {
  return std::make_unique<CommandQueue>(On);
}

} // namespace gpucc::hip::cl
