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

static void addFloatControls(const VkPhysicalDeviceFloatControlsProperties &C,
                             DeviceProfile &P) {
#define GPUCC_ADD(Name)                                                        \
  if (C.Name)                                                                  \
  P.Features.insert(#Name)
#define GPUCC_ADD_WIDTHS(Name)                                                 \
  GPUCC_ADD(Name##16);                                                         \
  GPUCC_ADD(Name##32);                                                         \
  GPUCC_ADD(Name##64)
  GPUCC_ADD_WIDTHS(shaderSignedZeroInfNanPreserveFloat);
  GPUCC_ADD_WIDTHS(shaderDenormPreserveFloat);
  GPUCC_ADD_WIDTHS(shaderRoundingModeRTEFloat);
  P.DenormIndependence = independenceOf(C.denormBehaviorIndependence);
  P.RoundingIndependence = independenceOf(C.roundingModeIndependence);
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
  GPUCC_LIMIT(maxTexelBufferElements);
  for (unsigned I = 0; I < 3; ++I)
    P.Limits[std::string("maxComputeWorkGroupSize") + "XYZ"[I]] =
        L.maxComputeWorkGroupSize[I];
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
  DeviceProfile P = {Properties.deviceName};
  P.IsVulkan = true;
  unsigned Minor = VK_API_VERSION_MINOR(Properties.apiVersion);
  P.Release = 100 + 10 * Minor;
  P.SPIRVMinor = Minor == 1 ? 3 : Minor == 2 ? 5 : 6;

  Extensions = enumerate<VkExtensionProperties>(
      VK.EnumerateDeviceExtensionProperties, Physical, nullptr);
  auto Has = [&](const char *Name, unsigned CoreFrom) {
    if (P.Release >= CoreFrom)
      return true;
    if (!offers(Name))
      return false;
    P.Extensions.insert(Name);
    return true;
  };

  Features Offered(Has);
  VK.GetPhysicalDeviceFeatures2(Physical, Offered.head());
  for (auto [Name, Flag] : Offered.Flags)
    if (*Flag)
      P.Features.emplace(Name);

  P.SPIRVExtensions = {"SPV_KHR_16bit_storage",
                       "SPV_KHR_storage_buffer_storage_class"};
  if (Has("VK_KHR_8bit_storage", 120))
    P.SPIRVExtensions.insert("SPV_KHR_8bit_storage");
  if (Has("VK_KHR_shader_non_semantic_info", 130))
    P.SPIRVExtensions.insert("SPV_KHR_non_semantic_info");
  if (P.has("bufferDeviceAddress"))
    P.SPIRVExtensions.insert("SPV_KHR_physical_storage_buffer");
  // It has no feature. A profile lists it so that open() can enable it.
  Has("VK_EXT_external_memory_host", NeverCore);
  if (P.has("shaderMaximalReconvergence"))
    P.SPIRVExtensions.insert("SPV_KHR_maximal_reconvergence");
  if (P.has("shaderSubgroupUniformControlFlow"))
    P.SPIRVExtensions.insert("SPV_KHR_subgroup_uniform_control_flow");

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
  if (Has("VK_KHR_driver_properties", 120))
    chain(Head, Vendor);
  if (Has("VK_KHR_shader_float_controls", 120)) {
    chain(Head, Controls);
    P.SPIRVExtensions.insert("SPV_KHR_float_controls");
  }
  VK.GetPhysicalDeviceProperties2(Physical, &Head);

  P.Platform = Vendor.driverName;
  addFormats(*this, P);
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
    P.Limits["maxComputeWorkgroupSubgroups"] =
        Sizes.maxComputeWorkgroupSubgroups;
  return P;
}

} // namespace gpucc::vulkan
