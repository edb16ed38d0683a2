#include "Pipeline.h"

namespace gpucc::vulkan {

static VkDescriptorType descriptorType(ResourceKind Kind) {
  switch (Kind) {
  case ResourceKind::SampledImage:
    return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  case ResourceKind::StorageImage:
    return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
  case ResourceKind::UniformTexelBuffer:
    return VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
  case ResourceKind::StorageTexelBuffer:
    return VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
  case ResourceKind::Sampler:
    return VK_DESCRIPTOR_TYPE_SAMPLER;
  default:
    return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  }
}

static void makeLayout(API &VK, Objects &Own, const KernelInterface &Interface,
                       const FunctionInterface &Kernel, Pipeline &P) {
  for (const Parameter &Argument : Kernel.Arguments)
    if (Argument.Bound->isDescriptor())
      P.Descriptors[Argument.Bound->Slot] =
          descriptorType(Argument.Bound->Kind);
  for (const ConstantSampler &Sampler : Kernel.Samplers)
    P.Descriptors[Sampler.Slot] = VK_DESCRIPTOR_TYPE_SAMPLER;
  for (const HiddenBuffer &Hidden : Kernel.Hidden)
    P.Descriptors[Hidden.Slot] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;

  std::vector<std::vector<VkDescriptorSetLayoutBinding>> Sets;
  for (const auto &[Slot, Type] : P.Descriptors) {
    Sets.resize(Slot.Set + 1);
    Sets.back().push_back({Slot.Binding, Type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
  }
  for (const auto &Bindings : Sets) {
    VkDescriptorSetLayoutCreateInfo Info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    Info.bindingCount = Bindings.size();
    Info.pBindings = Bindings.data();
    P.SetLayouts.push_back(Own.create(VK.CreateDescriptorSetLayout,
                                      VK.DestroyDescriptorSetLayout, Info,
                                      "a descriptor set"));
  }

  VkPushConstantRange Range = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                               pushConstantBytes(Interface, Kernel)};
  VkPipelineLayoutCreateInfo Info = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  Info.setLayoutCount = P.SetLayouts.size();
  Info.pSetLayouts = P.SetLayouts.data();
  Info.pushConstantRangeCount = Range.size != 0;
  Info.pPushConstantRanges = &Range;
  P.Layout = Own.create(VK.CreatePipelineLayout, VK.DestroyPipelineLayout, Info,
                        "the pipeline's layout");
}

static void compile(Connection &Driver, Objects &Own,
                    const FunctionInterface &Kernel, const FittedModule &Fitted,
                    Pipeline &P) {
  API &VK = Driver.VK;
  VkShaderModuleCreateInfo Code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
  Code.codeSize = Fitted.Words.size() * sizeof(uint32_t);
  Code.pCode = Fitted.Words.data();

  std::vector<VkSpecializationMapEntry> Entries;
  std::string Values;
  for (const auto &[Id, Value] : P.Range.Constants) {
    Entries.push_back({Id, uint32_t(Values.size()), Value.size()});
    Values += Value;
  }
  VkSpecializationInfo Constants = {uint32_t(Entries.size()), Entries.data(),
                                    Values.size(), Values.data()};
  VkComputePipelineCreateInfo Info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      nullptr,
      0,
      {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
       VK_SHADER_STAGE_COMPUTE_BIT,
       Own.create(VK.CreateShaderModule, VK.DestroyShaderModule, Code,
                  "the shader"),
       Kernel.Symbol.c_str(), &Constants},
      P.Layout};
  VkPipelineShaderStageRequiredSubgroupSizeCreateInfo Width = {
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      nullptr, P.Range.Lanes.Size};
  if (P.Range.Lanes.Size)
    Info.stage.pNext = &Width;
  if (P.Range.Lanes.AreFull)
    Info.stage.flags =
        VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  VkResult Status = VK.CreateComputePipelines(Driver.Handle, VK_NULL_HANDLE, 1,
                                              &Info, nullptr, &P.Handle);
  Own.own(P.Handle, VK.DestroyPipeline);
  Own.check(Status, "build the shader");
}

Pipeline makePipeline(const Device &On, Objects &Own, const FittedModule &Code,
                      const KernelInterface &Interface,
                      const FunctionInterface &Kernel,
                      const opencl::Launch &What) {
  if (std::vector<std::string> Faults =
          exceededLimits(Interface, Kernel, On.Profile);
      !Faults.empty())
    throw LaunchError(Faults[0]);
  if (Result<> Fits = checkImages(Code, Kernel, What, On.Profile); !Fits)
    throw LaunchError(Fits.failure().Message);
  Pipeline P;
  P.Range = planGrid(On, Code, Interface, Kernel, What);

  DeviceProfile::Names Needs = Code.Needs;
  if (P.Range.Lanes.Size)
    Needs.insert({"VK_EXT_subgroup_size_control", "subgroupSizeControl"});
  if (P.Range.Lanes.AreFull)
    Needs.insert({"VK_EXT_subgroup_size_control", "computeFullSubgroups"});
  Connection &Driver = *On.Driver;
  Own.check(Driver.open(On.Profile, Needs), "create a logical device");
  makeLayout(Driver.VK, Own, Interface, Kernel, P);
  compile(Driver, Own, Kernel, Code, P);
  return P;
}

Result<SubGroups> build(const Device &On, const FittedModule &Code,
                        const KernelInterface &Interface,
                        const FunctionInterface &Kernel,
                        const opencl::Launch &What) {
  try {
    Objects Own(*On.Driver);
    return makePipeline(On, Own, Code, Interface, Kernel, What).Range.Lanes;
  } catch (const LaunchError &E) {
    return Failure{E.what()};
  }
}

} // namespace gpucc::vulkan
