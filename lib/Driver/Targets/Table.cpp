// The table of devices, and the names that flags, bundles and IR have for them.

#include "Table.h"
#include "Targets.h"
#include "gpucc/SPIRV/Module.h"
#include "clang/Basic/TargetID.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

struct Family {
  StringLiteral Triple, API;
  /// Whether another triple means the same.
  bool (*IsSpelled)(const llvm::Triple &);
  /// What --offload-arch calls it. Nothing if that takes a processor, or if it
  /// cannot run a HIP program.
  StringRef OffloadNames[2];
  bool HasProcessors;
  /// In a bundle, the kind of its finished code, and what follows that.
  StringLiteral BundleKind, BundleTarget;
  bool RunsWithoutROCm;
  StringLiteral Extension;
  /// By the API of the target environment, if it has one.
  TargetFactory *Create, *CreateForVulkan;
};

} // namespace

template <unsigned Bits> static bool isSPIRV(const Triple &T) {
  return (T.isSPIR() || T.isSPIRV()) && !T.isSPIRVLogical() &&
         T.getVendor() != Triple::AMD && T.getArchPointerBitWidth() == Bits;
}

static bool isAMDGPU(const Triple &T) {
  return T.isAMDGCN() &&
         (T.getOS() == Triple::AMDHSA || T.getOS() == Triple::UnknownOS);
}

// clang-format off
static constexpr Family Families[] = {
    {"spirv64", "", isSPIRV<64>, {"spirv64", "spirv"}, false, "hip", "spirv64----generic",
     true, ".spv", createOpenCLTarget, createVulkanTarget},
    {"spirv64", "vulkan", isSPIRV<64>, {"vulkan"}, false, "hip", "spirv-unknown-vulkan--generic",
     true, ".spv", createVulkanTarget, createVulkanTarget},
    {"spirv32", "", isSPIRV<32>, {}, false, "hip", "spirv32----generic",
     true, ".spv", createOpenCLTarget, createVulkanTarget},
    {"amdgcn-amd-amdhsa", "", isAMDGPU, {}, true, "hipv4", "amdgcn-amd-amdhsa--",
     false, ".hsaco", createAMDGPUTarget, nullptr}};
// clang-format on

static const Family *findFamily(function_ref<bool(const Family &)> Wanted) {
  const Family *Found = find_if(Families, Wanted);
  return Found == std::end(Families) ? nullptr : Found;
}

static const Family &familyOf(const TargetID &ID) {
  return *findFamily([&](const Family &F) {
    return F.Triple == ID.Triple && F.API == ID.API;
  });
}

TargetID shaders() { return {"spirv64", "", "vulkan"}; }

std::unique_ptr<DeviceTarget> DeviceTarget::create(const TargetID &ID,
                                                   const Options &Opts) {
  const Family &F = familyOf(ID);
  // Beside a target that names Vulkan, an environment of Vulkan is that one's.
  bool ForVulkan = F.CreateForVulkan && Opts.Environment.isVulkan() &&
                   !is_contained(Opts.OffloadTargets, shaders());
  return (ForVulkan ? F.CreateForVulkan : F.Create)(ID, Opts);
}

/// A runtime finds code by one spelling of its processor and features.
static std::optional<TargetID> withProcessor(StringRef Name, StringRef Text) {
  StringMap<bool> Features;
  std::optional<StringRef> Processor =
      clang::parseTargetID(Triple(Name), Text, &Features);
  if (!Processor)
    return std::nullopt;
  return TargetID{Name.str(),
                  clang::getCanonicalTargetID(*Processor, Features)};
}

std::optional<TargetID> TargetID::ofTriple(StringRef Name) {
  llvm::Triple T(llvm::Triple::normalize(Name));
  if (const Family *Found =
          findFamily([&](const Family &F) { return F.IsSpelled(T); }))
    return TargetID{Found->Triple.str()};
  return std::nullopt;
}

std::optional<TargetID> TargetID::ofBundleId(StringRef Id) {
  for (const Family &F : Families)
    if (StringRef Rest = Id.split('-').second;
        F.API.empty() ? Rest.consume_front(F.Triple) && Rest.starts_with("-")
                      : Rest == F.BundleTarget)
      return F.HasProcessors ? withProcessor(F.Triple, Rest.ltrim('-'))
                             : TargetID{F.Triple.str(), "", F.API.str()};
  return std::nullopt;
}

std::optional<TargetID> TargetID::ofModule(const Module &M) {
  std::optional<TargetID> ID = ofTriple(M.getTargetTriple());
  auto Defined = find_if(
      M, [](const Function &F) { return F.hasFnAttribute("target-cpu"); });
  if (!ID || !familyOf(*ID).HasProcessors || Defined == M.end())
    return ID;
  StringRef Processor =
      Defined->getFnAttribute("target-cpu").getValueAsString();
  auto Named = clang::getAllPossibleTargetIDFeatures(llvm::Triple(ID->Triple),
                                                     Processor);
  StringMap<bool> Features;
  for (StringRef Switch : split(
           Defined->getFnAttribute("target-features").getValueAsString(), ','))
    if (is_contained(Named, Switch.substr(1)))
      Features[Switch.substr(1)] = Switch.starts_with("+");
  ID->Processor = clang::getCanonicalTargetID(Processor, Features);
  return ID;
}

TargetID targetOfSPIRV(StringRef Bytes) {
  std::optional<spirv::Module> M = expectedToOptional(spirv::read(Bytes));
  bool Is32Bit = M && M->MemoryModel[0].as<spv::AddressingModel>(0) ==
                          spv::AddressingModel::Physical32;
  return {Is32Bit ? "spirv32" : "spirv64"};
}

TargetID TargetID::defaultFor(const Options &Opts) {
  const spirv::TargetEnvironment &Environment = Opts.Environment;
  // 64-bit addresses need 64-bit integers, which an embedded device may lack.
  bool Is32Bit = Environment.profile()
                     ? Environment.profile()->AddressBits == 32
                     : Environment.base().IsEmbedded;
  if (Environment.isVulkan())
    Is32Bit = !Environment.allows(spirv::Capability::Int64);
  return {Is32Bit ? "spirv32" : "spirv64"};
}

std::vector<TargetID> TargetID::defaultsForHIP(const Options &Opts) {
  return {Opts.Environment.isVulkan() ? shaders() : TargetID()};
}

/// \p Named is the device of --target, which the user spelled as \p Triple.
static Expected<TargetID> parseOne(StringRef Text, StringRef Triple,
                                   const std::optional<TargetID> &Named) {
  for (const Family &F : Families)
    if (!Text.empty() && is_contained(F.OffloadNames, Text))
      return TargetID{F.Triple.str(), "", F.API.str()};
  if (Named && !familyOf(*Named).HasProcessors)
    return createStringError(
        "'" + Text + "' is not a processor of the target '" + Triple + "'");
  for (const Family &F : Families)
    if (auto ID =
            F.HasProcessors ? withProcessor(F.Triple, Text) : std::nullopt)
      return *ID;
  return createStringError("unknown AMDGPU architecture '" + Text +
                           "'; examples are gfx90a, gfx1100 and gfx942:xnack-");
}

Expected<std::vector<TargetID>>
TargetID::parse(StringRef Triple, ArrayRef<std::string> Processors,
                const Options &Opts) {
  // CMake always names an architecture, so the default has a name.
  if (all_of(Processors, [](StringRef Name) { return Name == "generic"; }))
    Processors = {};
  std::optional<TargetID> Named = ofTriple(Triple);
  if (!Named && !Triple.empty())
    return createStringError("unknown target '" + Triple +
                             "'; choose spirv64, spirv32 or amdgcn-amd-amdhsa");
  if (Processors.empty() && Named && !Named->isComplete())
    return createStringError("the target '" + Triple +
                             "' needs a processor, as in -mcpu=gfx90a");

  std::vector<TargetID> Devices;
  if (Processors.empty() && Named)
    Devices = {*Named};
  Error All = Error::success();
  for (const std::string &Processor : Processors) {
    // With no AMD GPU, the native device is whatever OpenCL has.
    std::vector<std::string> Meant =
        Processor == "native" ? nativeGPUs() : std::vector{Processor};
    if (Processor == "generic")
      Meant = {"spirv64", "vulkan"};
    if (Meant.empty())
      Meant = {"spirv64"};
    for (const std::string &Each : Meant)
      if (Expected<TargetID> ID = parseOne(Each, Triple, Named); !ID)
        All = joinErrors(std::move(All), ID.takeError());
      else if (!is_contained(Devices, *ID))
        Devices.push_back(*ID);
  }
  All = joinErrors(std::move(All), checkTogether(Devices));
  if (Opts.NamesEnvironment && !Devices.empty() &&
      none_of(Devices,
              [](const TargetID &ID) { return familyOf(ID).CreateForVulkan; }))
    All = joinErrors(
        std::move(All),
        createStringError("a target environment is for SPIR-V, and '" +
                          Devices[0].name() + "' is an AMDGPU architecture"));
  if (All)
    return All;
  if (Opts.Environment.isVulkan() && !is_contained(Devices, shaders()))
    std::replace(Devices.begin(), Devices.end(), TargetID(), shaders());
  return Devices;
}

Error TargetID::checkTogether(ArrayRef<TargetID> Devices) {
  std::set<StringRef> Processors;
  for (const TargetID &ID : Devices)
    if (!ID.Processor.empty())
      Processors.insert(ID.Processor);
  auto Conflict = clang::getConflictTargetIDCombination(Processors);
  if (!Conflict)
    return Error::success();
  return createStringError(
      "the architectures '" + Conflict->first + "' and '" + Conflict->second +
      "' conflict; give a feature for all of a processor's, or for none");
}

/// The later of two families decides.
static bool runsWithoutROCm(const TargetID &ID) {
  return familyOf(ID).RunsWithoutROCm;
}

/// Code that does not find AMD's macro takes the platform for NVIDIA's.
std::vector<StringRef> TargetID::platformOf(ArrayRef<TargetID> Devices) {
  std::vector<StringRef> Macros = {"__HIP_PLATFORM_AMD__"};
  if (all_of(Devices, runsWithoutROCm))
    Macros.emplace_back("__HIP_PLATFORM_SPIRV__");
  return Macros;
}

bool TargetID::needAMDRuntime(ArrayRef<TargetID> Devices) {
  return !Devices.empty() && none_of(Devices, runsWithoutROCm);
}

bool TargetID::isModuleExtension(StringRef Extension) {
  return findFamily([&](const Family &F) { return F.Extension == Extension; });
}

bool TargetID::isComplete() const {
  return familyOf(*this).HasProcessors != Processor.empty();
}

std::string TargetID::bundleId(bool IsFinished) const {
  const Family &F = familyOf(*this);
  return ((IsFinished ? StringRef(F.BundleKind) : "hip") + "-" +
          F.BundleTarget + Processor)
      .str();
}

StringRef TargetID::moduleExtension() const {
  return familyOf(*this).Extension;
}

} // namespace gpucc
