#include "gpucc/SPIRV/Features.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc::spirv {

ArrayRef<Feature> features() {
  static const std::vector<Feature> All = [] {
    constexpr Feature Rows[] = {
#define FEATURE(Macros, Release, OpenCL, Vulkan, AMDGPU)                       \
  {Macros, Release, OpenCL, Vulkan, Feature::OnAMDGPU::AMDGPU},
#include "gpucc/SPIRV/Features.def"
    };
    std::vector<Feature> Each;
    for (const Feature &Row : Rows)
      for (StringRef Macro : split(Row.Macro, ' '))
        Each.emplace_back(Row).Macro = Macro;
    return Each;
  }();
  return All;
}

static std::optional<Capability> findCapability(StringRef Name) {
  const Rule *Found = operandRules(SPV_OPERAND_TYPE_CAPABILITY).find(Name);
  return Found ? std::optional(Capability(Found->Value)) : std::nullopt;
}

/// Whether a module that declares \p C, and all that it implies, is accepted.
static bool canDeclare(const TargetEnvironment &Target, Capability C) {
  const Rule &Grammar = ruleOf(C);
  return Target.allows(C) &&
         (Grammar.Since <= Target.maxVersion() ||
          any_of(
              Grammar.Extensions,
              [&](StringRef Name) { return Target.allowsExtension(Name); })) &&
         all_of(Grammar.Capabilities, [&](Capability Implied) {
           return canDeclare(Target, Implied);
         });
}

bool Feature::isIn(const TargetEnvironment &Target) const {
  const std::optional<DeviceProfile> &Device = Target.profile();
  StringRef Needs = Target.isVulkan() ? VulkanNeeds : OpenCLNeeds;
  if (Needs == "-")
    return false;
  SmallVector<StringRef> Words;
  SplitString(Needs, Words);
  for (StringRef Need : Words) {
    std::optional<Capability> C = findCapability(Need);
    if (C ? !canDeclare(Target, *C) : Device && !Device->has(Need))
      return false;
  }
  if (Target.isVulkan())
    return true;

  std::optional<Capability> First = findCapability(Needs.split(' ').first);
  if (First && First != Capability::Kernel && Target.isSwitchedOn(*First))
    return true;
  // A device need not list what its release has made part of the core.
  bool IsCore = Macro == "cl_khr_depth_images" && Device &&
                Device->Release >= 200 && Device->Release < 300;
  return Target.base().Release >= Release &&
         (!Device || IsCore || Device->has(Macro));
}

bool hasFeature(const TargetEnvironment &Target, StringRef Macro) {
  return any_of(features(), [&](const Feature &F) {
    return F.Macro == Macro && F.isIn(Target);
  });
}

bool meets(const TargetEnvironment &Target, const FeatureNeed &Need) {
  const std::optional<DeviceProfile> &Device = Target.profile();
  // Only a device has a capability in part.
  if (Need.Within && (!Device || Target.isSwitchedOn(*Need.Within)))
    return true;
  // A device of OpenCL 2.x has every scope and order, listed or not.
  bool HasAll = Device && Device->Release >= 200 && Device->Release < 300 &&
                Target.base().Release >= 200;
  return any_of(split(Need.AnyOf, ' '), [&](StringRef Macro) {
    return hasFeature(Target, Macro) || (Need.Within && Device->has(Macro)) ||
           (HasAll && (Macro.starts_with("__opencl_c_atomic_") ||
                       Macro.starts_with("__opencl_c_work_group_")));
  });
}

std::vector<offload::Requirement> optionalFeaturesOf(const Module &M) {
  static constexpr std::pair<Capability, StringLiteral> Types[] = {
      {Capability::Float64, "double precision"},
      {Capability::Float16, "half precision"},
      {Capability::Int64, "64-bit integers"}};
  std::vector<FeatureNeed> Needs = findFeatureNeeds(ModuleIndex(M));
  std::vector<offload::Requirement> All;
  // The environment that guarantees least.
  TargetEnvironment Least(*findEnvironment("opencl3.0embedded"));
  for (const Instruction &I : M.Capabilities) {
    auto C = I.as<Capability>(0);
    SmallVector<StringRef> Features = Least.featuresFor(C);
    // No environment has it, but an extension.
    if (C == Capability::ShaderClockKHR)
      Features = {"cl_khr_kernel_clock"};
    if (Features.empty() ||
        any_of(Needs, [&](const FeatureNeed &N) { return N.Within == C; }))
      continue;
    if (const auto *Type =
            find_if(Types, [&](const auto &Row) { return Row.first == C; });
        Type != std::end(Types))
      All.push_back({Type->second.str(), {Features[0].str()}});
    else
      All.push_back({("the " + nameOf(C) + " capability").str(),
                     {Features.begin(), Features.end()}});
  }
  for (const FeatureNeed &N : Needs) {
    All.push_back({N.Because});
    for (StringRef Feature : split(N.AnyOf, ' '))
      All.back().Features.push_back(Feature.str());
  }
  return All;
}

} // namespace gpucc::spirv
