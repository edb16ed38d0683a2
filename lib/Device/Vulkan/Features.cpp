#include "Features.h"

namespace gpucc::vulkan {

Features::Features(const std::function<bool(const char *, unsigned)> &Knows) {
  auto Has = [&](const char *Extension, unsigned Release) {
    return Knows(Extension, Release ? Release : NeverCore) &&
           (std::string_view(Extension) != "VK_EXT_map_memory_placed" ||
            Knows("VK_KHR_map_memory2", NeverCore));
  };
  Core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
#define BASIC(Name) Flags[#Name] = &Core.features.Name;
#define GROUP(Short, Struct, Type, Extension, Release)                         \
  if (Has(#Extension, Release)) {                                              \
    (Short).sType = Type;                                                      \
    chain(Core, Short);                                                        \
  }
#define FEATURE(Short, Name)                                                   \
  if ((Short).sType)                                                           \
    Flags[#Name] = &(Short).Name;
#include "gpucc/Interface/VulkanFeatures.def"
}

DeviceProfile describe(const std::string &Name, unsigned Minor,
                       const std::function<bool(const char *)> &Offers,
                       const std::function<void(Features &)> &Ask) {
  DeviceProfile P = {Name};
  P.IsVulkan = true;
  P.Release = 100 + 10 * Minor;
  P.SPIRVMinor = Minor == 1 ? 3 : Minor == 2 ? 5 : 6;
  auto Has = [&](const char *Extension, unsigned CoreFrom) {
    if (P.Release >= CoreFrom)
      return true;
    if (!Offers(Extension))
      return false;
    P.Extensions.insert(Extension);
    return true;
  };

  Features Offered(Has);
  Ask(Offered);
  for (auto [Feature, Flag] : Offered.Flags)
    if (*Flag)
      P.Features.emplace(Feature);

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
  if (Has("VK_KHR_shader_float_controls", 120))
    P.SPIRVExtensions.insert("SPV_KHR_float_controls");
  Has("VK_KHR_driver_properties", 120);
  return P;
}

} // namespace gpucc::vulkan
