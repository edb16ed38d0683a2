// As in HIP, a context is only another name for a device.

#include "Lifetime.h"
#include "Platform.h"

using namespace gpucc::hip;

namespace {
/// The devices that were current before each push.
struct ContextStack : std::vector<Device *> {};
} // namespace

static hipCtx_t contextOf(Device &D) { return reinterpret_cast<hipCtx_t>(&D); }

static Device &deviceOf(hipCtx_t Context) {
  for (const std::unique_ptr<Device> &D : platform().Devices)
    if (contextOf(*D) == Context)
      return *D;
  fail(hipErrorInvalidContext, hex(Context) + " is not a context");
}

static void push(const Device &D) {
  perThread<ContextStack>().push_back(&currentDevice());
  setCurrentDevice(D);
}

static bool pop() {
  ContextStack &Stack = perThread<ContextStack>();
  if (Stack.empty())
    return false;
  setCurrentDevice(*Stack.back());
  Stack.pop_back();
  return true;
}

hipError_t hipCtxCreate(hipCtx_t *Context, unsigned, hipDevice_t Ordinal) {
  return api([&] {
    out(Context) = contextOf(device(Ordinal));
    push(device(Ordinal));
  });
}

hipError_t hipCtxDestroy(hipCtx_t Context) {
  return api([&] {
    if (&deviceOf(Context) == &currentDevice())
      pop();
  });
}

hipError_t hipCtxGetCurrent(hipCtx_t *Context) {
  return api([&] { out(Context) = contextOf(currentDevice()); });
}

hipError_t hipCtxSetCurrent(hipCtx_t Context) {
  return api([&] {
    if (Context)
      setCurrentDevice(deviceOf(Context));
    else
      pop();
  });
}

hipError_t hipCtxPushCurrent(hipCtx_t Context) {
  return api([&] { push(deviceOf(Context)); });
}

hipError_t hipCtxPopCurrent(hipCtx_t *Context) {
  return api([&] {
    hipCtx_t Current = contextOf(currentDevice());
    if (!pop())
      fail(hipErrorInvalidContext, "this thread has pushed no context");
    if (Context)
      *Context = Current;
  });
}

hipError_t hipCtxGetDevice(hipDevice_t *Ordinal) {
  return hipGetDevice(Ordinal);
}

hipError_t hipCtxSynchronize() { return hipDeviceSynchronize(); }

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *Context, hipDevice_t Ordinal) {
  return api([&] { out(Context) = contextOf(device(Ordinal)); });
}

hipError_t hipDevicePrimaryCtxRelease(hipDevice_t Ordinal) {
  return api([&] { device(Ordinal); });
}
