// The devices that a program sees, and the back end that drives them.

#ifndef GPUCC_RUNTIME_PLATFORM_H
#define GPUCC_RUNTIME_PLATFORM_H

#include "Backend.h"
#include <atomic>

namespace gpucc::hip {

struct Device : DeviceInfo {
  Device(const DeviceInfo &Info, int Ordinal, unsigned WarpSize);

  const int Ordinal;
  /// Warps can be built from shared memory, so the hardware does not decide.
  const unsigned WarpSize;
  /// The part of the local memory that a kernel's source may ask for.
  const uint64_t SharedBytes;

  std::atomic<uint64_t> UsedBytes = 0, ReleaseThreshold = 0;
  std::atomic<unsigned> Flags = 0;
  /// A bit for each peer that the program has enabled.
  std::atomic<uint64_t> Peers = 0;
  std::atomic<size_t> MessageBytes = DefaultMessageBytes;
  /// A kernel's failure, which stays until the device is reset.
  std::atomic<hipError_t> Failure = hipSuccess;

  static constexpr size_t DefaultMessageBytes = size_t(8) << 20;
  static constexpr unsigned MaxGrid = INT32_MAX;
  static constexpr unsigned ThreadsPerUnit = 2048, BlocksPerUnit = 32;

  void requireNoFailure() const {
    if (hipError_t Code = Failure)
      fail(Code);
  }
  /// Fails with "<What> needs <Feature>, which '<Name>' lacks".
  [[noreturn]] void lacks(const char *Feature, const char *What) const;
};

struct Platform : MemoryModel {
  std::unique_ptr<Backend> Driver;
  std::vector<std::unique_ptr<Device>> Devices;
};

/// Loads the driver on first use. Fails if there is no usable device.
const Platform &platform();
inline Backend &backend() { return *platform().Driver; }

Device &device(int Ordinal);
Device &currentDevice();
void setCurrentDevice(const Device &D);

/// Part of the way through exit() the driver's own destructors run, and after
/// that it must not be called. All work has finished by then, so waiting and
/// releasing succeed without it. A forked child cannot call it either.
bool hasShutDown();
void requireDriver();

} // namespace gpucc::hip

#endif
