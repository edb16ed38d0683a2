// Checks what a module declares against what a target allows. Each fault is
// reported once, by its most telling name: a capability before the extension or
// the version that it comes with.

#include "gpucc/SPIRV/Features.h"
#include "gpucc/SPIRV/Vulkan.h"

using namespace llvm;

namespace gpucc::spirv {
namespace {

class Checker {
public:
  Checker(const Module &M, const Requirements &Needs,
          const TargetEnvironment &Target)
      : M(M), Needs(Needs), Target(Target) {}
  std::vector<Mismatch> run();

private:
  bool checkModels();
  void checkCapability(Capability C, const CapabilityUse &Use);
  void checkFeatures();
  void checkVulkanDevice(const DeviceProfile &Device);
  void checkVersion();
  void add(std::string What, ArrayRef<size_t> Reasons, std::string Remedy);
  /// The first environment like the target's for which \p Accepts holds.
  std::string
  otherEnvironment(function_ref<bool(const TargetEnvironment &)> Accepts) const;

  const Module &M;
  const Requirements &Needs;
  const TargetEnvironment &Target;
  std::vector<Mismatch> Found;
  std::set<size_t> Explained;
};

} // namespace

void Checker::add(std::string What, ArrayRef<size_t> Reasons,
                  std::string Remedy) {
  Mismatch New = {std::move(What), "", std::move(Remedy)};
  for (size_t Reason : Reasons) {
    if (!Explained.insert(Reason).second)
      continue;
    if (New.Because.empty())
      New.Because = Needs.Needs[Reason].describe();
    append_range(New.Users, Needs.Needs[Reason].Users);
  }
  if (Reasons.empty() || !New.Because.empty())
    Found.push_back(std::move(New));
}

std::string Checker::otherEnvironment(
    function_ref<bool(const TargetEnvironment &)> Accepts) const {
  if (Target.profile())
    return "";
  for (const Environment &E : environments())
    if (E.Kind == Target.base().Kind &&
        E.IsEmbedded == Target.base().IsEmbedded &&
        Accepts(TargetEnvironment(E)))
      return "--target-env=" + E.Name.str();
  return "";
}

/// Returns false if the module is for the other API, when no more need be said.
bool Checker::checkModels() {
  auto Addressing = M.MemoryModel[0].as<spv::AddressingModel>(0);
  bool IsKernel =
      M.MemoryModel[0].as<spv::MemoryModel>(1) == spv::MemoryModel::OpenCL;
  unsigned Bits = Addressing == spv::AddressingModel::Physical32   ? 32
                  : Addressing == spv::AddressingModel::Physical64 ? 64
                                                                   : 0;
  if (Target.base().Kind == API::OpenCL ? !IsKernel || !Bits
                                        : IsKernel || Bits) {
    add(IsKernel ? "OpenCL's memory and addressing models"
                 : "a shader's memory and addressing models",
        {}, "compile it for that API");
    return false;
  }
  if (const std::optional<DeviceProfile> &Device = Target.profile()) {
    if (!Device->SPIRVMinor)
      add("a device that takes SPIR-V", {}, "choose another device");
    if (!Device->IsVulkan && Device->AddressBits != Bits)
      add(std::to_string(Bits) + "-bit addresses", {},
          "compile with --target=spirv" + std::to_string(Device->AddressBits));
  }
  return true;
}

void Checker::checkCapability(Capability C, const CapabilityUse &Use) {
  if (Target.allows(C) || (!Use.IsDeclared && Use.Reasons.empty()))
    return;
  SmallVector<StringRef> Features = Target.featuresFor(C);
  std::string Name = nameOf(C).str(), Remedy = "avoid it, or ";
  std::string Other =
      otherEnvironment([&](const TargetEnvironment &E) { return E.allows(C); });
  const StringLiteral *Extension = ruleOf(C).Extensions.begin();
  if (Extension && (Target.isSwitchedOff(*Extension) || Target.profile()) &&
      !Target.isSwitchedOff(C))
    Remedy += "if the device has it, pass --spirv-ext=+" + Extension->str();
  else if (Target.isSwitchedOff(C) || Other.empty())
    Remedy += "if the device has it, pass --spirv-capability=+" + Name;
  else
    Remedy += "compile with " + Other;
  add("the " + Name + " capability" +
          (Features.empty() ? "" : " (" + Features[0].str() + ")"),
      Use.Reasons, Remedy);
}

void Checker::checkFeatures() {
  for (const FeatureNeed &Need : Needs.OpenCLFeatures) {
    bool IsImage = Need.Users[0]->opcode() == Op::OpTypeImage;
    // A missing capability has been reported.
    if (std::optional<Capability> Base =
            IsImage ? Capability::ImageBasic : Need.Within;
        (Base && !Target.allows(*Base)) || meets(Target, Need))
      continue;
    std::string Other = otherEnvironment(
        [&](const TargetEnvironment &E) { return meets(E, Need); });
    Found.push_back(
        {Need.AnyOf.substr(0, Need.AnyOf.find(' ')), Need.Because,
         "avoid it" + (Other.empty() ? "" : ", or compile with " + Other),
         Need.Users});
  }
}

/// What depends on the instructions, and not on a declaration alone.
void Checker::checkVulkanDevice(const DeviceProfile &Device) {
  ModuleIndex Index(M);
  for (const DeviceNeed &Need : vulkanNeeds(Index, Needs, nullptr)) {
    bool IsSettled = Need.Refines && (!Target.allows(*Need.Refines) ||
                                      Target.isSwitchedOn(*Need.Refines));
    if (!Need.IsDeclared && !IsSettled && !Need.isCoreIn(Device.Release) &&
        !Device.has(Need.Name))
      Found.push_back({Need.Name, Need.Because, "avoid it", Need.Users});
  }
  append_range(Found, checkIndependence(Index, Device));
}

void Checker::checkVersion() {
  Version Max = Target.maxVersion();
  if (M.SPIRVVersion <= Max)
    return;
  std::string Other = otherEnvironment([&](const TargetEnvironment &E) {
    return E.maxVersion() >= M.SPIRVVersion;
  });
  std::vector<size_t> Reasons;
  for (size_t Reason : Needs.MinReasons) {
    const Rule &Asks = *Needs.Needs[Reason].Asks;
    if (Asks.Since > Max || all_of(Asks.Capabilities, [&](Capability C) {
          return ruleOf(C).Since > Max;
        }))
      Reasons.push_back(Reason);
  }
  add("SPIR-V " + versionName(M.SPIRVVersion),
      Needs.MinVersion > Max ? Reasons : std::vector<size_t>(),
      "the target takes up to " + versionName(Max) +
          (Other.empty() ? "" : "; compile with " + Other));
}

std::vector<Mismatch> Checker::run() {
  if (!checkModels())
    return Found;
  for (const auto &[C, Use] : Needs.Capabilities)
    checkCapability(C, Use);
  for (const auto &[Name, Use] : Needs.Extensions)
    if (!Target.allowsExtension(Name))
      add("the extension " + Name, Use.Reasons,
          "avoid it, or if the device has it, pass --spirv-ext=+" + Name);
  if (!Target.isVulkan())
    checkFeatures();
  else if (Target.profile())
    checkVulkanDevice(*Target.profile());
  checkVersion();
  return Found;
}

std::vector<Mismatch> check(const Module &M, const Requirements &Needs,
                            const TargetEnvironment &Target) {
  return Checker(M, Needs, Target).run();
}

} // namespace gpucc::spirv
