// A kernel's attributes, and how many of its blocks fit a compute unit.
//
// A driver does not tell how many threads a unit holds. The answers follow from
// the limits that hipGetDeviceProperties reports.

#include "Registry.h"
#include <algorithm>

using namespace gpucc::hip;

static hipFuncAttributes attributesOf(const SymbolRef &Function) {
  Device &D = currentDevice();
  const Kernel &K = Function->kernel(D);
  hipFuncAttributes A = {};
  A.localSizeBytes = K.Built->PrivateBytes;
  A.sharedSizeBytes = K.Needs->SharedBytes;
  A.maxDynamicSharedSizeBytes = K.maxDynamicBytes(D);
  A.maxThreadsPerBlock = K.maxThreads();
  return A;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *Result,
                                const void *Function) {
  return api([&] { out(Result) = attributesOf(registeredKernel(Function)); });
}

hipError_t hipFuncGetAttribute(int *Value, hipFunction_attribute Which,
                               hipFunction_t Function) {
  return api([&] {
    hipFuncAttributes A = attributesOf(kernelOf(Function));
    // In the order of hipFunction_attribute.
    const int Values[] = {A.maxThreadsPerBlock,
                          int(A.sharedSizeBytes),
                          int(A.constSizeBytes),
                          int(A.localSizeBytes),
                          A.numRegs,
                          A.ptxVersion,
                          A.binaryVersion,
                          A.cacheModeCA,
                          A.maxDynamicSharedSizeBytes,
                          A.preferredShmemCarveout};
    require(unsigned(Which) < std::size(Values), "there is no such attribute");
    out(Value) = Values[Which];
  });
}

/// A kernel always has all that the device can give, so there is only checking.
hipError_t hipFuncSetAttribute(const void *Function, hipFuncAttribute Which,
                               int Value) {
  return api([&] {
    SymbolRef Found = registeredKernel(Function);
    if (Which == hipFuncAttributePreferredSharedMemoryCarveout)
      return require(Value >= -1 && Value <= 100, "that is not a percentage");
    require(Which == hipFuncAttributeMaxDynamicSharedMemorySize,
            "there is no such attribute");
    int Most = attributesOf(Found).maxDynamicSharedSizeBytes;
    if (Value < 0 || Value > Most)
      fail(hipErrorInvalidValue, "the kernel can have up to " +
                                     std::to_string(Most) +
                                     " bytes of dynamic shared memory");
  });
}

hipError_t hipFuncSetCacheConfig(const void *Function, hipFuncCache_t) {
  return api([&] { registeredKernel(Function); });
}

hipError_t hipFuncSetSharedMemConfig(const void *Function, hipSharedMemConfig) {
  return api([&] { registeredKernel(Function); });
}

static int activeBlocks(const SymbolRef &Function, int Threads,
                        size_t DynamicBytes) {
  require(Threads > 0, "a block has at least one thread");
  Device &D = currentDevice();
  const Kernel &K = Function->kernel(D);
  if (size_t(Threads) > K.maxThreads() || DynamicBytes > K.maxDynamicBytes(D))
    return 0;
  uint64_t Warps = (Threads + D.WarpSize - 1) / D.WarpSize;
  uint64_t Shared = std::max<uint64_t>(K.Needs->SharedBytes + DynamicBytes, 1);
  return std::min<uint64_t>({Device::BlocksPerUnit,
                             Device::ThreadsPerUnit / D.WarpSize / Warps,
                             D.SharedBytes / Shared});
}

/// The largest block among those that keep the most threads active.
static void bestLaunch(int &Blocks, int &Threads, const SymbolRef &Function,
                       size_t DynamicBytes, int Limit) {
  require(Limit >= 0, "the limit on threads is negative");
  int Most = attributesOf(Function).maxThreadsPerBlock;
  int WarpSize = currentDevice().WarpSize;
  Blocks = Threads = 0;
  for (int Size = Limit ? std::min(Limit, Most) : Most; Size > 0;
       Size = (Size - 1) / WarpSize * WarpSize)
    if (int Active = activeBlocks(Function, Size, DynamicBytes);
        Active * Size > Blocks * Threads) {
      Blocks = Active;
      Threads = Size;
    }
  Blocks *= currentDevice().ComputeUnits;
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                        const void *Function,
                                                        int Threads,
                                                        size_t DynamicBytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      Blocks, Function, Threads, DynamicBytes, hipOccupancyDefault);
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *Blocks, const void *Function, int Threads, size_t DynamicBytes,
    unsigned Flags) {
  return api([&] {
    requireFlags(Flags, hipOccupancyDisableCachingOverride);
    out(Blocks) =
        activeBlocks(registeredKernel(Function), Threads, DynamicBytes);
  });
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *Blocks, int *Threads,
                                             const void *Function,
                                             size_t DynamicBytes, int Limit) {
  return api([&] {
    bestLaunch(out(Blocks), out(Threads), registeredKernel(Function),
               DynamicBytes, Limit);
  });
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
    int *Blocks, hipFunction_t Function, int Threads, size_t DynamicBytes) {
  return api([&] {
    out(Blocks) = activeBlocks(kernelOf(Function), Threads, DynamicBytes);
  });
}

hipError_t hipModuleOccupancyMaxPotentialBlockSize(int *Blocks, int *Threads,
                                                   hipFunction_t Function,
                                                   size_t DynamicBytes,
                                                   int Limit) {
  return api([&] {
    bestLaunch(out(Blocks), out(Threads), kernelOf(Function), DynamicBytes,
               Limit);
  });
}
