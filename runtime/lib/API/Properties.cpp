// A device's properties. Those of features that are not implemented are zero.

#include "Array.h"
#include "Lifetime.h"
#include <algorithm>
#include <cstdio>
#include <cstring>

using namespace gpucc::hip;

namespace {

/// With the attributes that have no member.
struct Properties : hipDeviceProp_t {
  int canUseStreamWaitValue = 0, virtualMemoryManagementSupported = 0;
  int imageSupport = 1;
};

} // namespace

static int saturate(uint64_t Value) {
  return std::min<uint64_t>(Value, INT32_MAX);
}

static void describeIdentity(hipDeviceProp_t &P, const Device &D) {
  snprintf(P.name, sizeof P.name, "%s", D.Name.c_str());
  snprintf(P.gcnArchName, sizeof P.gcnArchName, "%s", D.Architecture);
  memcpy(&P.uuid, D.Identity.UUID.data(), sizeof P.uuid);
  P.pciDomainID = D.Identity.PCIDomain;
  P.pciBusID = D.Identity.PCIBus;
  P.pciDeviceID = D.Identity.PCIDevice;
  P.integrated = D.IsIntegrated;
  // Programs compare this with CUDA's numbers. 6.0 is the first with managed
  // memory and atomics on doubles, and the last before matrix units.
  P.major = 6;

  hipDeviceArch_t &A = P.arch;
  A.hasGlobalInt32Atomics = A.hasGlobalFloatAtomicExch = 1;
  A.hasSharedInt32Atomics = A.hasSharedFloatAtomicExch = 1;
  A.hasWarpVote = A.hasWarpBallot = A.hasWarpShuffle = A.hasFunnelShift = 1;
  A.hasFloatAtomicAdd = A.hasSyncThreadsExt = A.has3dGrid = 1;
  A.hasGlobalInt64Atomics = A.hasSharedInt64Atomics = D.Has64BitAtomics;
  A.hasDoubles = D.HasDoubles;
  A.hasThreadFenceSystem = platform().SharesAtomics;
}

static void describeExecution(hipDeviceProp_t &P, const Device &D) {
  P.multiProcessorCount = D.ComputeUnits;
  P.clockRate = P.clockInstructionRate = 1000 * D.Megahertz;
  P.warpSize = D.WarpSize;
  P.maxThreadsPerBlock = D.MaxThreads;
  std::copy_n(D.MaxBlock, 3, P.maxThreadsDim);
  std::fill_n(P.maxGridSize, 3, Device::MaxGrid);
  P.maxThreadsPerMultiProcessor = Device::ThreadsPerUnit;
  P.maxBlocksPerMultiProcessor = Device::BlocksPerUnit;
  // No driver tells. Programs divide by these, so they are an AMD GPU's.
  P.regsPerBlock = P.regsPerMultiprocessor = 65536;
  P.concurrentKernels = P.deviceOverlap = P.asyncEngineCount = 1;
}

static void describeMemory(hipDeviceProp_t &P, const Device &D) {
  const Platform &All = platform();
  P.totalGlobalMem = D.MemoryBytes;
  // Constants lie in global memory.
  P.totalConstMem = P.memPitch = saturate(All.MaxAllocation);
  P.sharedMemPerBlock = P.sharedMemPerBlockOptin = D.SharedBytes;
  P.sharedMemPerMultiprocessor = P.maxSharedMemoryPerMultiProcessor =
      D.SharedBytes;
  P.ECCEnabled = D.CorrectsErrors;
  P.l2CacheSize = saturate(D.CacheBytes);
  P.globalL1CacheSupported = P.localL1CacheSupported = P.l2CacheSize != 0;
  P.unifiedAddressing = All.SharesBuffers || !All.MapsBuffers;
  P.hostRegisterSupported = P.memoryPoolsSupported = 1;
  P.canMapHostMemory = All.MapsBuffers;
  P.managedMemory = All.SharesBuffers;
  P.concurrentManagedAccess = P.directManagedMemAccessFromHost =
      All.SharesBuffers;
  P.hostNativeAtomicSupported = P.arch.hasThreadFenceSystem;
  P.pageableMemoryAccess = P.canUseHostPointerForRegisteredMem =
      All.SharesEverything;
  P.textureAlignment = P.texturePitchAlignment = P.surfaceAlignment =
      Allocation::DefaultAlignment;
}

static void describeTextures(hipDeviceProp_t &P) {
  P.arch.hasSurfaceFuncs = 1;
  P.maxTexture1DLinear = INT32_MAX;
  P.maxTexture1D = P.maxSurface1D = MaxTexels;
  for (int *Limits : {P.maxTexture2D, P.maxSurface2D})
    std::fill_n(Limits, 2, MaxTexels);
  for (int *Limits : {P.maxTexture2DLinear, P.maxTexture3D, P.maxSurface3D})
    std::fill_n(Limits, 3, MaxTexels);
}

static const hipDeviceProp_t &propertiesOf(int Ordinal) {
  struct Cache : std::vector<hipDeviceProp_t> {
    Cache() {
      for (const std::unique_ptr<Device> &D : platform().Devices) {
        hipDeviceProp_t &P = emplace_back();
        describeIdentity(P, *D);
        describeExecution(P, *D);
        describeMemory(P, *D);
        describeTextures(P);
      }
    }
  };
  return immortal<Cache>()[device(Ordinal).Ordinal];
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *Result, int Ordinal) {
  return api([&] { out(Result) = propertiesOf(Ordinal); });
}

static int attribute(const Properties &P, hipDeviceAttribute_t Which) {
  switch (Which) {
#define GPUCC_HIP_ATTRIBUTE(Name, Value, Member)                               \
  case Name:                                                                   \
    return saturate(P.Member);
#include "hip/detail/attributes.def"
  }
  fail(hipErrorInvalidValue, "there is no such attribute");
}

hipError_t hipDeviceGetAttribute(int *Value, hipDeviceAttribute_t Which,
                                 int Ordinal) {
  return api([&] { out(Value) = attribute({propertiesOf(Ordinal)}, Which); });
}

hipError_t hipChooseDevice(int *Ordinal, const hipDeviceProp_t *Wanted) {
  return api([&] {
    require(Wanted != nullptr, "the properties are null");
    int Best = -1;
    for (const std::unique_ptr<Device> &D : platform().Devices) {
      Properties P = {propertiesOf(D->Ordinal)}, Least = {*Wanted};
      int Met = 0;
#define GPUCC_HIP_ATTRIBUTE(Name, Value, Member)                               \
  Met += P.Member >= Least.Member;
#include "hip/detail/attributes.def"
      if (Met > Best) {
        Best = Met;
        out(Ordinal) = D->Ordinal;
      }
    }
  });
}

hipError_t hipDeviceGetName(char *Name, int Length, hipDevice_t Ordinal) {
  return api([&] {
    require(Length > 0, "there is no room for the name");
    snprintf(&out(Name), Length, "%s", propertiesOf(Ordinal).name);
  });
}

hipError_t hipDeviceGetUuid(hipUUID *Id, hipDevice_t Ordinal) {
  return api([&] { out(Id) = propertiesOf(Ordinal).uuid; });
}

hipError_t hipDeviceGetPCIBusId(char *Id, int Length, int Ordinal) {
  return api([&] {
    const hipDeviceProp_t &P = propertiesOf(Ordinal);
    require(Length > 0 &&
                snprintf(&out(Id), Length, "%04x:%02x:%02x.0", P.pciDomainID,
                         P.pciBusID, P.pciDeviceID) < Length,
            "there is no room for the bus id");
  });
}

hipError_t hipDeviceTotalMem(size_t *Bytes, hipDevice_t Ordinal) {
  return api([&] { out(Bytes) = device(Ordinal).MemoryBytes; });
}

hipError_t hipDeviceComputeCapability(int *Major, int *Minor,
                                      hipDevice_t Ordinal) {
  return api([&] {
    out(Major) = propertiesOf(Ordinal).major;
    out(Minor) = propertiesOf(Ordinal).minor;
  });
}
