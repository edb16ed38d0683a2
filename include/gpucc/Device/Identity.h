// Which piece of hardware a device is, whichever API shows it.

#ifndef GPUCC_DEVICE_IDENTITY_H
#define GPUCC_DEVICE_IDENTITY_H

#include <array>

namespace gpucc {

/// The most preferred first.
enum class DeviceKind { DiscreteGPU, OtherGPU, NoGPU };

/// What the driver does not tell is zero.
struct DeviceIdentity {
  DeviceKind Kind = DeviceKind::NoGPU;
  std::array<unsigned char, 16> UUID = {};
  unsigned PCIDomain = 0, PCIBus = 0, PCIDevice = 0;

  bool isGPU() const { return Kind != DeviceKind::NoGPU; }
  /// False if that cannot be told.
  bool isSameAs(const DeviceIdentity &Other) const;
};

namespace opencl {
struct Device;
DeviceIdentity identityOf(const Device &D);
} // namespace opencl

namespace vulkan {
struct Device;
DeviceIdentity identityOf(const Device &D);
} // namespace vulkan

} // namespace gpucc

#endif
