#include "gpucc/Device/Identity.h"
#include "gpucc/Device/OpenCL.h"
#include "gpucc/Device/VulkanAPI.h"
#include <CL/cl_ext.h>
#include <algorithm>

namespace gpucc {

bool DeviceIdentity::isSameAs(const DeviceIdentity &Other) const {
  if ((PCIBus || PCIDevice) && (Other.PCIBus || Other.PCIDevice))
    return PCIDomain == Other.PCIDomain && PCIBus == Other.PCIBus &&
           PCIDevice == Other.PCIDevice;
  return UUID == Other.UUID && UUID != DeviceIdentity().UUID;
}

DeviceIdentity opencl::identityOf(const Device &D) {
  bool IsGPU = D.value<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU;
  auto Bus = D.value<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR);
  return {!IsGPU ? DeviceKind::NoGPU
          : D.value<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY)
              ? DeviceKind::OtherGPU
              : DeviceKind::DiscreteGPU,
          D.value<decltype(DeviceIdentity::UUID)>(CL_DEVICE_UUID_KHR),
          Bus.pci_domain, Bus.pci_bus, Bus.pci_device};
}

DeviceIdentity vulkan::identityOf(const Device &D) {
  const Connection &C = *D.Driver;
  VkPhysicalDevicePCIBusInfoPropertiesEXT Bus = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT};
  if (C.offers("VK_EXT_pci_bus_info"))
    C.ask(Bus);
  VkPhysicalDeviceIDProperties Ids = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
  C.ask(Ids);

  VkPhysicalDeviceType Type = C.Properties.deviceType;
  DeviceIdentity I = {
      Type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? DeviceKind::DiscreteGPU
      : Type == VK_PHYSICAL_DEVICE_TYPE_CPU        ? DeviceKind::NoGPU
                                                   : DeviceKind::OtherGPU,
      {},
      Bus.pciDomain,
      Bus.pciBus,
      Bus.pciDevice};
  std::copy_n(Ids.deviceUUID, I.UUID.size(), I.UUID.begin());
  return I;
}

} // namespace gpucc
