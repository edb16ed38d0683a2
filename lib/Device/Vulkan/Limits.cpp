// Checks a shader's interface against a device's limits.

#include "gpucc/Device/Vulkan.h"
#include <algorithm>

namespace gpucc::vulkan {

uint32_t pushConstantBytes(const KernelInterface &Interface,
                           const FunctionInterface &Kernel) {
  uint64_t End = 0;
  for (const Parameter &P : Kernel.Arguments)
    if (P.Bound->Kind == ResourceKind::PushConstant)
      End = std::max(End, P.Bound->Offset + Interface.typeOf(P).Size);
  return (End + 3) / 4 * 4;
}

std::string unmetSubGroupSize(const FunctionInterface &Kernel,
                              const DeviceProfile &Device) {
  // A profile that gives no range has one size.
  auto Limit = [&](const char *Name) -> uint64_t {
    for (const char *Key : {Name, "subgroupSize"})
      if (auto Found = Device.Limits.find(Key); Found != Device.Limits.end())
        return Found->second;
    return Kernel.SubGroupSize;
  };
  uint64_t Least = Limit("minSubgroupSize"), Most = Limit("maxSubgroupSize");
  if (!Kernel.SubGroupSize ||
      (Least <= Kernel.SubGroupSize && Kernel.SubGroupSize <= Most))
    return "";
  return "kernel '" + Kernel.Name + "' requires sub-groups of " +
         std::to_string(Kernel.SubGroupSize) + ", and the device '" +
         Device.Name + "' can give " +
         (Least > Most ? "no common size"
          : Least == Most
              ? "only " + std::to_string(Least)
              : std::to_string(Least) + " to " + std::to_string(Most));
}

std::vector<std::string> exceededLimits(const KernelInterface &Interface,
                                        const FunctionInterface &Kernel,
                                        const DeviceProfile &Device) {
  std::map<ResourceKind, std::set<DescriptorSlot>> Slots;
  std::set<DescriptorSlot> PlainSlots;
  uint64_t Sets = 0, PlainBytes = 0;
  auto Add = [&](ResourceKind Kind, DescriptorSlot Slot) {
    Slots[Kind].insert(Slot);
    Sets = std::max(Sets, Slot.Set + uint64_t(1));
  };
  for (const Parameter &P : Kernel.Arguments) {
    if (!P.Bound->isDescriptor())
      continue;
    Add(P.Bound->Kind, P.Bound->Slot);
    if (const TypeLayout &Type = Interface.typeOf(P); Type.isPlainData()) {
      PlainSlots.insert(P.Bound->Slot);
      PlainBytes = std::max(PlainBytes, P.Bound->Offset + Type.Size);
    }
  }
  for (const ConstantSampler &Sampler : Kernel.Samplers)
    Add(ResourceKind::Sampler, Sampler.Slot);
  for (const HiddenBuffer &Hidden : Kernel.Hidden)
    Add(ResourceKind::StorageBuffer, Hidden.Slot);

  std::vector<std::string> Faults;
  auto Check = [&](uint64_t Needed, const std::string &What,
                   const std::string &Name, const std::string &Remedy = "") {
    auto Limit = Device.Limits.find(Name);
    if (Limit != Device.Limits.end() && Needed > Limit->second)
      Faults.push_back(
          "kernel '" + Kernel.Name + "' needs " + std::to_string(Needed) + " " +
          What + ", and the device '" + Device.Name + "' allows " +
          std::to_string(Limit->second) + " (" + Name + ")" + Remedy);
  };

  std::string Gather;
  if (PlainSlots.size() > 1)
    Gather = "; " + std::to_string(PlainSlots.size()) +
             " of them hold plain data, which --pod-args=buffer gathers into "
             "one, and --pod-args=push-constants into none";
  else if (!PlainSlots.empty())
    Gather = "; one of them holds plain data, which needs none with "
             "--pod-args=push-constants";
  uint64_t Buffers = Slots[ResourceKind::StorageBuffer].size();
  uint64_t Sampled = Slots[ResourceKind::SampledImage].size() +
                     Slots[ResourceKind::UniformTexelBuffer].size();
  uint64_t Storage = Slots[ResourceKind::StorageImage].size() +
                     Slots[ResourceKind::StorageTexelBuffer].size();
  Check(Buffers, "storage buffers", "maxPerStageDescriptorStorageBuffers",
        Gather);
  Check(Sampled, "sampled images", "maxPerStageDescriptorSampledImages");
  Check(Storage, "storage images", "maxPerStageDescriptorStorageImages");
  Check(Slots[ResourceKind::Sampler].size(), "samplers",
        "maxPerStageDescriptorSamplers");
  if (Faults.empty())
    Check(Buffers + Sampled + Storage, "buffers and images",
          "maxPerStageResources", Gather);
  Check(Sets, "descriptor sets", "maxBoundDescriptorSets");
  Check(PlainBytes, "bytes in one buffer", "maxStorageBufferRange");
  Check(pushConstantBytes(Interface, Kernel), "bytes of push constants",
        "maxPushConstantsSize", "; --pod-args=buffer puts them in a buffer");
  Check(Kernel.LocalBytes + Kernel.LocalBytesPerItem, "bytes of local memory",
        "maxComputeSharedMemorySize",
        Kernel.LocalBytesPerItem
            ? "; its work-group functions take " +
                  std::to_string(Kernel.LocalBytesPerItem) +
                  " for each work-item, and this counts only one"
            : "");

  const std::vector<uint32_t> &Size = Kernel.WorkGroupSize;
  size_t Before = Faults.size();
  for (size_t I = 0; I < Size.size(); ++I)
    Check(Size[I], "work-items in dimension " + std::to_string(I),
          std::string("maxComputeWorkGroupSize") + "XYZ"[I]);
  if (!Size.empty() && Faults.size() == Before)
    Check(uint64_t(Size[0]) * Size[1] * Size[2], "work-items in a group",
          "maxComputeWorkGroupInvocations");
  if (std::string Fault = unmetSubGroupSize(Kernel, Device); !Fault.empty())
    Faults.push_back(Fault);
  else if (uint32_t Width = Kernel.SubGroupSize; Width && !Size.empty())
    Check((uint64_t(Size[0]) * Size[1] * Size[2] + Width - 1) / Width,
          "sub-groups in a work-group", "maxComputeWorkgroupSubgroups");
  return Faults;
}

} // namespace gpucc::vulkan
