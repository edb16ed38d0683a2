// Choosing, configuring and resetting a device, and its peers.

#include "Registry.h"
#include "Scheduler.h"
#include "gpucc/Offload/Messages.h"

using namespace gpucc::hip;

hipError_t hipInit(unsigned Flags) {
  return api([&] {
    requireFlags(Flags, 0);
    platform();
  });
}

hipError_t hipDriverGetVersion(int *Version) {
  return api([&] { out(Version) = HIP_VERSION; });
}

hipError_t hipRuntimeGetVersion(int *Version) {
  return api([&] { out(Version) = HIP_VERSION; });
}

hipError_t hipGetDeviceCount(int *Count) {
  return api([&] {
    out(Count) = 0;
    *Count = platform().Devices.size();
  });
}

hipError_t hipGetDevice(int *Ordinal) {
  return api([&] { out(Ordinal) = currentDevice().Ordinal; });
}

hipError_t hipSetDevice(int Ordinal) {
  return api([&] { setCurrentDevice(device(Ordinal)); });
}

hipError_t hipDeviceGet(hipDevice_t *Handle, int Ordinal) {
  return api([&] { out(Handle) = device(Ordinal).Ordinal; });
}

hipError_t hipDeviceSynchronize() {
  return api([] {
    waitForDevice(currentDevice());
    currentDevice().requireNoFailure();
  });
}

hipError_t hipDeviceReset() {
  return api([] {
    Device &D = currentDevice();
    // A peer may be using the memory.
    waitForAllDevices();
    withdrawAll(D);
    if (!hasShutDown())
      resetRegisteredVariables(D);
    D.Flags = 0;
    D.Peers = 0;
    D.MessageBytes = Device::DefaultMessageBytes;
    D.Failure = hipSuccess;
  });
}

hipError_t hipGetDeviceFlags(unsigned *Flags) {
  return api([&] { out(Flags) = currentDevice().Flags; });
}

hipError_t hipSetDeviceFlags(unsigned Flags) {
  return api([&] {
    requireFlags(Flags, hipDeviceScheduleMask | hipDeviceMapHost |
                            hipDeviceLmemResizeToMax);
    unsigned Schedule = Flags & hipDeviceScheduleMask;
    require(!(Schedule & (Schedule - 1)), "the flags name two ways to wait");
    currentDevice().Flags = Flags;
  });
}

static size_t limit(hipLimit_t Which) {
  size_t MessageBytes = currentDevice().MessageBytes;
  if (Which != hipLimitPrintfFifoSize && Which != hipLimitMallocHeapSize)
    fail(hipErrorUnsupportedLimit,
         backend().name() + " has no setting for a kernel's stack");
  return Which == hipLimitMallocHeapSize ? GPUCC_HEAP_BYTES : MessageBytes;
}

hipError_t hipDeviceGetLimit(size_t *Value, hipLimit_t Which) {
  return api([&] { out(Value) = limit(Which); });
}

hipError_t hipDeviceSetLimit(hipLimit_t Which, size_t Value) {
  return api([&] {
    size_t Current = limit(Which);
    if (Which == hipLimitMallocHeapSize)
      return require(Value <= Current, "the heap for malloc cannot grow");
    require(Value <= INT32_MAX, "the buffer for printf holds less than 2 GiB");
    currentDevice().MessageBytes = Value;
  });
}

// As on AMD's GPUs, caches and banks are fixed, and a preference has no effect.

hipError_t hipDeviceGetCacheConfig(hipFuncCache_t *Config) {
  return api([&] {
    platform();
    out(Config) = hipFuncCachePreferNone;
  });
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t) { return api(platform); }

hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig *Config) {
  return api([&] {
    platform();
    out(Config) = hipSharedMemBankSizeFourByte;
  });
}

hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig) {
  return api(platform);
}

hipError_t hipProfilerStart() { return notSupported("there is no profiler"); }

hipError_t hipProfilerStop() { return notSupported("there is no profiler"); }

// The devices share their memory, so each is a peer of all the others.

static bool arePeers(int A, int B) { return &device(A) != &device(B); }

static uint64_t peerBit(int Peer) {
  if (!arePeers(currentDevice().Ordinal, Peer))
    fail(hipErrorInvalidDevice, "a device is not its own peer");
  return uint64_t(1) << Peer;
}

hipError_t hipDeviceCanAccessPeer(int *Can, int Ordinal, int Peer) {
  return api([&] { out(Can) = arePeers(Ordinal, Peer); });
}

hipError_t hipDeviceEnablePeerAccess(int Peer, unsigned Flags) {
  return api([&] {
    requireFlags(Flags, 0);
    uint64_t Bit = peerBit(Peer);
    if (currentDevice().Peers.fetch_or(Bit) & Bit)
      fail(hipErrorPeerAccessAlreadyEnabled);
  });
}

hipError_t hipDeviceDisablePeerAccess(int Peer) {
  return api([&] {
    uint64_t Bit = peerBit(Peer);
    if (!(currentDevice().Peers.fetch_and(~Bit) & Bit))
      fail(hipErrorPeerAccessNotEnabled);
  });
}

hipError_t hipDeviceGetP2PAttribute(int *Value, hipDeviceP2PAttr Which,
                                    int Ordinal, int Peer) {
  return api([&] {
    if (!arePeers(Ordinal, Peer))
      fail(hipErrorInvalidDevice, "a device is not its own peer");
    require(unsigned(Which) <= hipDevP2PAttrHipArrayAccessSupported,
            "there is no such attribute");
    out(Value) = Which == hipDevP2PAttrAccessSupported;
  });
}
