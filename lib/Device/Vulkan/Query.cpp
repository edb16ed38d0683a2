// Asks a Vulkan device what it offers. Features and limits keep Vulkan's names.

#include "Features.h"
#include "Formats.h"
#include <algorithm>

namespace gpucc::vulkan {

static Independence independenceOf(VkShaderFloatControlsIndependence Own) {
  return Own == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL ? Independence::All
         : Own == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE
             ? Independence::None
             : Independence::Only32Bit;
}

static void
addProperties(const VkPhysicalDeviceLimits &Limits,
              const VkPhysicalDeviceSubgroupProperties &Subgroups,
              const VkPhysicalDeviceFloatControlsProperties &Controls,
              DeviceProfile &P) {
#define LIMIT(Name, Least, From14) P.Limits[#Name] = Limits.Name;
#define FLOAT_CONTROL(Name)                                                    \
  if (Controls.Name)                                                           \
    P.Features.insert(#Name);
#define SUBGROUP_BIT(Name)                                                     \
  if (Subgroups.supportedOperations & (Name))                                  \
    P.Features.insert(#Name);
#include "Properties.def"
  for (unsigned I = 0; I < 3; ++I)
    P.Limits[std::string("maxComputeWorkGroupSize") + "XYZ"[I]] =
        Limits.maxComputeWorkGroupSize[I];
  P.Limits["subgroupSize"] = Subgroups.subgroupSize;
  P.DenormIndependence = independenceOf(Controls.denormBehaviorIndependence);
  P.RoundingIndependence = independenceOf(Controls.roundingModeIndependence);
}

static void addFormats(const Connection &Driver, DeviceProfile &P) {
  DeviceProfile::Names &Filtered = P.FilteredFormats.emplace();
  for (const Format &F : formats()) {
    VkFormatProperties Can;
    Driver.VK.GetPhysicalDeviceFormatProperties(Driver.Physical, F.Vulkan,
                                                &Can);
    if (Can.optimalTilingFeatures &
        VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT)
      Filtered.insert(F.Name);
  }
}

bool Connection::offers(std::string_view Extension) const {
  return std::any_of(Extensions.begin(), Extensions.end(),
                     [&](auto &One) { return Extension == One.extensionName; });
}

DeviceProfile Connection::query() {
  Extensions = enumerate<VkExtensionProperties>(
      VK.EnumerateDeviceExtensionProperties, Physical, nullptr);
  DeviceProfile P = describe(
      Properties.deviceName, VK_API_VERSION_MINOR(Properties.apiVersion),
      [&](const char *Extension) { return offers(Extension); },
      [&](Features &Offered) {
        VK.GetPhysicalDeviceFeatures2(Physical, Offered.head());
      });

  VkPhysicalDeviceProperties2 Head = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  VkPhysicalDeviceSubgroupProperties Subgroups = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): an output.
  VkPhysicalDeviceDriverProperties Vendor = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceFloatControlsProperties Controls = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
  VkPhysicalDeviceSubgroupSizeControlProperties Sizes = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES};
  chain(Head, Subgroups);
  if (P.has("subgroupSizeControl"))
    chain(Head, Sizes);
  if (P.Release >= 120 || P.has("VK_KHR_driver_properties"))
    chain(Head, Vendor);
  if (P.has("SPV_KHR_float_controls"))
    chain(Head, Controls);
  VK.GetPhysicalDeviceProperties2(Physical, &Head);

  P.Platform = Vendor.driverName;
  addFormats(*this, P);
  addProperties(Properties.limits, Subgroups, Controls, P);

  ChoosesSubGroupSize =
      Sizes.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT;
  P.Limits["minSubgroupSize"] =
      ChoosesSubGroupSize ? Sizes.minSubgroupSize : Subgroups.subgroupSize;
  P.Limits["maxSubgroupSize"] =
      ChoosesSubGroupSize ? Sizes.maxSubgroupSize : Subgroups.subgroupSize;
  if (ChoosesSubGroupSize)
    P.Limits["maxComputeWorkgroupSubgroups"] =
        Sizes.maxComputeWorkgroupSubgroups;
  return P;
}

} // namespace gpucc::vulkan
