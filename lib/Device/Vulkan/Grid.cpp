#include "Grid.h"
#include "Objects.h"
#include <algorithm>

namespace gpucc::vulkan {

using std::to_string;

uint32_t samplerState(const opencl::Argument &Sampler) {
  // The API and the language list the addressing modes in the same order.
  return (Sampler.NormalizedCoordinates ? SamplerNormalized : 0U) |
         (Sampler.Addressing - CL_ADDRESS_NONE) * 2 |
         (Sampler.Filter == CL_FILTER_LINEAR ? SamplerLinear : SamplerNearest);
}

/// Where the launch leaves it open, a work-group has up to \p Room work-items,
/// in rows of \p Lanes if that is not zero.
static void divideRange(const VkPhysicalDeviceLimits &Limits,
                        const FunctionInterface &Kernel,
                        const opencl::Launch &What, size_t Room, uint32_t Lanes,
                        Grid &G) {
  for (size_t I = 0; I < 3; ++I) {
    size_t Global = I < What.Global.size() ? What.Global[I] : 1;
    size_t Local =
        std::min({Global, Room, size_t(Limits.maxComputeWorkGroupSize[I])});
    // Only a row of whole sub-groups is sure to fill them.
    uint32_t Width = I == 0 ? Lanes : 0;
    size_t Unit = Width && Width <= Local && Global % Width == 0 ? Width : 1;
    while (Global % Local || Local % Unit)
      --Local;
    Room /= Local;
    if (!Kernel.WorkGroupSize.empty())
      Local = Kernel.WorkGroupSize[I];
    else if (I < What.Local.size())
      Local = What.Local[I];

    std::string Where = " in dimension " + to_string(I);
    if (!Local || Global % Local)
      throw LaunchError("Vulkan runs only whole work-groups, and " +
                        to_string(Global) + " is not a multiple of " +
                        to_string(Local) + Where);
    if (Local > Limits.maxComputeWorkGroupSize[I])
      throw LaunchError("the device allows work-groups of " +
                        to_string(Limits.maxComputeWorkGroupSize[I]) + Where +
                        ", not " + to_string(Local));
    if (Global / Local > Limits.maxComputeWorkGroupCount[I] ||
        Global > UINT32_MAX)
      throw LaunchError(
          "the device allows " + to_string(Limits.maxComputeWorkGroupCount[I]) +
          " work-groups" + Where + ", not " + to_string(Global / Local));
    G.Local[I] = Local;
    G.Groups[I] = Global / Local;
  }
  if (G.items() > Limits.maxComputeWorkGroupInvocations)
    throw LaunchError("the device allows " +
                      to_string(Limits.maxComputeWorkGroupInvocations) +
                      " work-items in a group, not " + to_string(G.items()));
}

/// Sub-groups can be full only if each row of the work-group is whole ones.
static SubGroups chooseSubGroups(const Device &On, uint32_t Required,
                                 const Grid &G) {
  const std::map<std::string, uint64_t> &Limits = On.Profile.Limits;
  bool CanChoose = On.Driver->ChoosesSubGroupSize;
  auto Fills = [&](uint64_t Size) {
    return On.Profile.has("computeFullSubgroups") && G.Local[0] % Size == 0;
  };
  uint64_t Most = CanChoose ? Limits.at("maxComputeWorkgroupSubgroups") : 0;
  if (Required) {
    if (CanChoose && G.items() > Most * Required)
      throw LaunchError("the device allows a work-group only " +
                        to_string(Most) + " sub-groups of " +
                        to_string(Required));
    // Any other device has just the size that is required.
    return {CanChoose ? Required : 0, Fills(Required)};
  }
  uint32_t Usual = Limits.at("subgroupSize");
  if (Fills(Usual))
    return {0, true};
  for (uint32_t Size = Usual / 2; Size >= Limits.at("minSubgroupSize");
       Size /= 2)
    if (Fills(Size) && G.items() <= Most * Size)
      return {Size, true};
  return {};
}

static uint32_t valueOf(const SpecializationConstant &C,
                        const KernelInterface &Interface,
                        const FunctionInterface &Kernel,
                        const opencl::Launch &What, const Grid &G) {
  if (C.Kind == ConstantKind::WorkGroupSize)
    return G.Local[C.Index];
  if (C.Kind == ConstantKind::GlobalOffset)
    return C.Index < What.Offset.size() ? What.Offset[C.Index] : 0;
  if (C.Kind == ConstantKind::WorkDimensions)
    return What.Global.size();

  const opencl::Argument &A = What.Arguments[C.Index];
  switch (C.Kind) {
  case ConstantKind::LocalElements: {
    uint64_t Size = Interface.pointeeSize(Kernel.Arguments[C.Index]);
    return (A.LocalBytes + Size - 1) / Size;
  }
  case ConstantKind::BufferIdentity: {
    size_t First = A.SameAs.value_or(C.Index);
    return What.Arguments[First].Bytes.empty() ? 0 : First + 1;
  }
  case ConstantKind::SamplerState:
    return samplerState(A);
  case ConstantKind::ChannelOrder:
    return A.ImageFormat.image_channel_order;
  default:
    return A.ImageFormat.image_channel_data_type;
  }
}

Grid planGrid(const Device &On, const FittedModule &Code,
              const KernelInterface &Interface, const FunctionInterface &Kernel,
              const opencl::Launch &What) {
  const VkPhysicalDeviceLimits &Limits = On.Driver->Properties.limits;
  uint64_t LocalBytes = Kernel.LocalBytes,
           MaxLocalBytes = Limits.maxComputeSharedMemorySize;
  for (const opencl::Argument &A : What.Arguments)
    LocalBytes += A.LocalBytes;
  size_t Room = std::min(Limits.maxComputeWorkGroupInvocations, 256U);
  if (uint64_t Each = Kernel.LocalBytesPerItem;
      Each && LocalBytes + Each <= MaxLocalBytes)
    Room = std::min(Room, (MaxLocalBytes - LocalBytes) / Each);
  uint32_t Lanes = Kernel.SubGroupSize;
  if (!Lanes && Code.Entries.at(Kernel.Symbol).UsesSubGroups)
    Lanes = On.Profile.Limits.at("subgroupSize");

  Grid G;
  divideRange(Limits, Kernel, What, Room, Lanes, G);
  if (Lanes)
    G.Lanes = chooseSubGroups(On, Kernel.SubGroupSize, G);
  uint64_t ForScans = Kernel.LocalBytesPerItem * G.items();
  if (LocalBytes + ForScans > MaxLocalBytes)
    throw LaunchError(
        "the device has " + to_string(MaxLocalBytes) +
        " bytes of local memory, not " + to_string(LocalBytes + ForScans) +
        (ForScans ? "; work-group functions take " + to_string(ForScans) +
                        " of them, for " + to_string(G.items()) + " work-items"
                  : ""));

  bool TakesOffset = false;
  for (const SpecializationConstant &C : Kernel.Constants) {
    TakesOffset |= C.Kind == ConstantKind::GlobalOffset;
    if (What.SpecializationConstants.count(C.Id))
      continue;
    uint32_t Value = C.Kind == ConstantKind::FusedWidths
                         ? fusedWidths(On)
                         : valueOf(C, Interface, Kernel, What, G);
    G.Constants[C.Id].assign(reinterpret_cast<char *>(&Value), sizeof Value);
  }
  if (!TakesOffset && std::any_of(What.Offset.begin(), What.Offset.end(),
                                  [](size_t Offset) { return Offset != 0; }))
    throw LaunchError("a global offset needs a shader that was compiled with "
                      "--enable-global-offset");
  for (const auto &[Id, Value] : What.SpecializationConstants)
    G.Constants[Id] = Value;
  return G;
}

} // namespace gpucc::vulkan
