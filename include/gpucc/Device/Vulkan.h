// The devices behind the Vulkan loader, and running a compute shader on one.
//
// The loader is opened on first use, so a plain compile never pays for it.

#ifndef GPUCC_DEVICE_VULKAN_H
#define GPUCC_DEVICE_VULKAN_H

#include "gpucc/Device/Launch.h"
#include "gpucc/Device/Profile.h"
#include "gpucc/Interface/KernelInterface.h"
#include <memory>

namespace gpucc::vulkan {

struct Connection;

struct Device {
  DeviceProfile Profile;
  std::shared_ptr<Connection> Driver;
};

/// A module that suits one device. spirv::fitToDevice makes it.
struct FittedModule {
  std::vector<uint32_t> Words;
  /// The features and extensions that the logical device is to have.
  DeviceProfile::Names Needs;

  struct EntryPoint {
    bool UsesSubGroups = false;
    std::map<DescriptorSlot, std::set<DescriptorSlot>> SamplersOfImages;
  };
  std::map<std::string, EntryPoint> Entries;
};

/// What a pipeline asks for.
struct SubGroups {
  /// Zero for the device's usual size.
  uint32_t Size = 0;
  bool AreFull = false;
};

/// The devices of Vulkan 1.1 or later that have \p Text in their name or their
/// driver's, in any case. GPUs come first.
Result<std::vector<Device>> findDevices(const std::string &Text);

/// The value of ConstantKind::FusedWidths. The first call runs a small shader,
/// and a device on which that fails has none.
uint32_t fusedWidths(const Device &On);

/// Binds the arguments as \p Kernel says, and returns its time in seconds. An
/// error from a validation layer is a failure.
Result<double> run(const Device &On, const FittedModule &Code,
                   const KernelInterface &Interface,
                   const FunctionInterface &Kernel, opencl::Launch &What);

/// Has the driver compile \p Kernel for that launch, and runs nothing.
Result<SubGroups> build(const Device &On, const FittedModule &Code,
                        const KernelInterface &Interface,
                        const FunctionInterface &Kernel,
                        const opencl::Launch &What);

/// Whether a device can read the images of a launch as the kernel does.
Result<> checkImages(const FittedModule &Code, const FunctionInterface &Kernel,
                     const opencl::Launch &What, const DeviceProfile &Device);

/// Says which of a device's limits a kernel is beyond, whatever its launch.
std::vector<std::string> exceededLimits(const KernelInterface &Interface,
                                        const FunctionInterface &Kernel,
                                        const DeviceProfile &Device);

/// Says why a device cannot give a kernel the size of sub-group that it
/// requires. Empty if it can.
std::string unmetSubGroupSize(const FunctionInterface &Kernel,
                              const DeviceProfile &Device);

/// The size of the push constants, in whole words.
uint32_t pushConstantBytes(const KernelInterface &Interface,
                           const FunctionInterface &Kernel);

} // namespace gpucc::vulkan

#endif
