// Asks a Vulkan device what it offers. Features and limits keep Vulkan's names.

#include "API.h"
#include <algorithm>

namespace gpucc::vulkan {

template <typename Head, typename Link>
static void chain(Head &First, Link &Next) {
  Next.pNext = std::exchange(First.pNext, &Next);
}

static void addFeatures(const Features &F, DeviceProfile &P) {
#define GPUCC_ADD(Struct, Name)                                                \
  if (Struct.Name)                                                             \
  P.Features.insert(#Name)
  GPUCC_ADD(F.Core.features, shaderFloat64);
  GPUCC_ADD(F.Core.features, shaderInt16);
  GPUCC_ADD(F.Core.features, shaderInt64);
  GPUCC_ADD(F.Core.features, shaderStorageImageReadWithoutFormat);
  GPUCC_ADD(F.Core.features, shaderStorageImageWriteWithoutFormat);
  GPUCC_ADD(F.Storage16, storageBuffer16BitAccess);
  GPUCC_ADD(F.Storage8, storageBuffer8BitAccess);
  GPUCC_ADD(F.Narrow, shaderFloat16);
  GPUCC_ADD(F.Narrow, shaderInt8);
  GPUCC_ADD(F.Atomics, shaderBufferInt64Atomics);
  GPUCC_ADD(F.Atomics, shaderSharedInt64Atomics);
  GPUCC_ADD(F.Subgroups, shaderSubgroupExtendedTypes);
  GPUCC_ADD(F.Maintenance, maintenance4);
  GPUCC_ADD(F.SizeControl, subgroupSizeControl);
  GPUCC_ADD(F.SizeControl, computeFullSubgroups);
}

static void addFloatControls(const VkPhysicalDeviceFloatControlsProperties &C,
                             DeviceProfile &P) {
#define GPUCC_ADD_WIDTHS(Name)                                                 \
  GPUCC_ADD(C, Name##16);                                                      \
  GPUCC_ADD(C, Name##32);                                                      \
  GPUCC_ADD(C, Name##64)
  GPUCC_ADD_WIDTHS(shaderSignedZeroInfNanPreserveFloat);
  GPUCC_ADD_WIDTHS(shaderDenormPreserveFloat);
  GPUCC_ADD_WIDTHS(shaderRoundingModeRTEFloat);
}

static void addSubgroups(const VkPhysicalDeviceSubgroupProperties &S,
                         DeviceProfile &P) {
#define GPUCC_ADD_BIT(Name)                                                    \
  if (S.supportedOperations & Name)                                            \
  P.Features.insert(#Name)
  GPUCC_ADD_BIT(VK_SUBGROUP_FEATURE_VOTE_BIT);
  GPUCC_ADD_BIT(VK_SUBGROUP_FEATURE_ARITHMETIC_BIT);
  GPUCC_ADD_BIT(VK_SUBGROUP_FEATURE_BALLOT_BIT);
  GPUCC_ADD_BIT(VK_SUBGROUP_FEATURE_SHUFFLE_BIT);
  GPUCC_ADD_BIT(VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT);
  GPUCC_ADD_BIT(VK_SUBGROUP_FEATURE_CLUSTERED_BIT);
  GPUCC_ADD_BIT(VK_SUBGROUP_FEATURE_QUAD_BIT);
  P.Limits["subgroupSize"] = S.subgroupSize;
}

static void addLimits(const VkPhysicalDeviceLimits &L, DeviceProfile &P) {
#define GPUCC_LIMIT(Name) P.Limits[#Name] = L.Name
  GPUCC_LIMIT(maxBoundDescriptorSets);
  GPUCC_LIMIT(maxComputeSharedMemorySize);
  GPUCC_LIMIT(maxComputeWorkGroupInvocations);
  GPUCC_LIMIT(maxPerStageDescriptorSampledImages);
  GPUCC_LIMIT(maxPerStageDescriptorSamplers);
  GPUCC_LIMIT(maxPerStageDescriptorStorageBuffers);
  GPUCC_LIMIT(maxPerStageDescriptorStorageImages);
  GPUCC_LIMIT(maxPerStageResources);
  GPUCC_LIMIT(maxPushConstantsSize);
  GPUCC_LIMIT(maxStorageBufferRange);
  for (unsigned I = 0; I < 3; ++I)
    P.Limits[std::string("maxComputeWorkGroupSize") + "XYZ"[I]] =
        L.maxComputeWorkGroupSize[I];
}

DeviceProfile Connection::query() {
  DeviceProfile P = {Properties.deviceName};
  P.IsVulkan = true;
  unsigned Minor = VK_API_VERSION_MINOR(Properties.apiVersion);
  P.Release = 100 + 10 * Minor;
  P.SPIRVMinor = Minor == 1 ? 3 : Minor == 2 ? 5 : 6;

  auto All = enumerate<VkExtensionProperties>(
      VK.EnumerateDeviceExtensionProperties, Physical, nullptr);
  // Each of these extensions became part of Vulkan 1.<Since>.
  auto Has = [&](unsigned Since, const char *Name) {
    if (Minor >= Since)
      return true;
    if (std::none_of(All.begin(), All.end(), [&](auto &Extension) {
          return std::string_view(Name) == Extension.extensionName;
        }))
      return false;
    Extensions.push_back(Name);
    P.Extensions.insert(Name);
    return true;
  };

  P.SPIRVExtensions = {"SPV_KHR_16bit_storage",
                       "SPV_KHR_storage_buffer_storage_class"};
  chain(Offered.Core, Offered.Storage16);
  if (Has(2, "VK_KHR_8bit_storage")) {
    chain(Offered.Core, Offered.Storage8);
    P.SPIRVExtensions.insert("SPV_KHR_8bit_storage");
  }
  if (Has(2, "VK_KHR_shader_float16_int8"))
    chain(Offered.Core, Offered.Narrow);
  if (Has(2, "VK_KHR_shader_atomic_int64"))
    chain(Offered.Core, Offered.Atomics);
  if (Has(2, "VK_KHR_shader_subgroup_extended_types"))
    chain(Offered.Core, Offered.Subgroups);
  if (Has(3, "VK_KHR_maintenance4"))
    chain(Offered.Core, Offered.Maintenance);
  if (Has(3, "VK_EXT_subgroup_size_control"))
    chain(Offered.Core, Offered.SizeControl);
  if (Has(3, "VK_KHR_shader_non_semantic_info"))
    P.SPIRVExtensions.insert("SPV_KHR_non_semantic_info");
  VK.GetPhysicalDeviceFeatures2(Physical, &Offered.Core);
  // No shader relies on it, and it changes a driver's code.
  Offered.Core.features.robustBufferAccess = VK_FALSE;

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
  if (Offered.SizeControl.subgroupSizeControl)
    chain(Head, Sizes);
  if (Has(2, "VK_KHR_driver_properties"))
    chain(Head, Vendor);
  if (Has(2, "VK_KHR_shader_float_controls")) {
    chain(Head, Controls);
    P.SPIRVExtensions.insert("SPV_KHR_float_controls");
  }
  VK.GetPhysicalDeviceProperties2(Physical, &Head);

  P.Platform = Vendor.driverName;
  addFeatures(Offered, P);
  addFloatControls(Controls, P);
  addSubgroups(Subgroups, P);
  addLimits(Properties.limits, P);

  ChoosesSubGroupSize =
      Sizes.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT;
  P.Limits["minSubgroupSize"] =
      ChoosesSubGroupSize ? Sizes.minSubgroupSize : Subgroups.subgroupSize;
  P.Limits["maxSubgroupSize"] =
      ChoosesSubGroupSize ? Sizes.maxSubgroupSize : Subgroups.subgroupSize;
  if (ChoosesSubGroupSize)
    P.Limits["maxComputeWorkgroupSubgroups"] = MaxSubGroups =
        Sizes.maxComputeWorkgroupSubgroups;
  return P;
}

} // namespace gpucc::vulkan
