// Where a module is to run: a named environment, perhaps narrowed to one device
// and changed by switches. Environments.def has the data.

#ifndef GPUCC_SPIRV_ENVIRONMENT_H
#define GPUCC_SPIRV_ENVIRONMENT_H

#include "gpucc/Device/Profile.h"
#include "gpucc/SPIRV/Requirements.h"

namespace gpucc::spirv {

enum class API { OpenCL, Vulkan };

struct Environment {
  llvm::StringLiteral Name;
  API Kind;
  unsigned Release;
  bool IsEmbedded;
  Version MaxVersion;
  /// What spirv-val calls it. Without one, only the version's rules are
  /// checked.
  std::optional<spv_target_env> Validator;
};

llvm::ArrayRef<Environment> environments();
const Environment *findEnvironment(llvm::StringRef Name);

class TargetEnvironment {
public:
  /// opencl3.0.
  TargetEnvironment();
  explicit TargetEnvironment(const Environment &Named) { setBase(Named); }

  void setBase(const Environment &Named);
  /// The devices of the environment's API count. Where none is named and all
  /// the devices are Vulkan's, they choose the environment.
  void narrowTo(CommonProfiles Listed);
  /// There is a profile, and it has no device of the environment's API.
  bool lacksDevice() const {
    return !Profile && (Devices.OpenCL || Devices.Vulkan);
  }
  /// Each takes a list such as "+Float16,-Int64".
  llvm::Error switchCapabilities(llvm::StringRef List);
  llvm::Error switchExtensions(llvm::StringRef List);

  const Environment &base() const { return *Base; }
  bool isVulkan() const { return Base->Kind == API::Vulkan; }
  const std::optional<DeviceProfile> &profile() const { return Profile; }
  std::string name() const;
  Version maxVersion() const;
  /// The rules of spirv-val that apply to a module of version \p V.
  spv_target_env validator(Version V) const;

  bool allows(Capability C) const;
  bool allowsExtension(llvm::StringRef Name) const;
  /// Both the capability, and an extension that it comes from. Before OpenCL
  /// 3.0, that has to be on offer.
  bool allowsWithExtension(Capability C) const;
  /// A profile or a switch says so, which a hint needs.
  bool offersExtension(llvm::StringRef Name) const;
  /// By its name, or by that of its extension.
  bool isSwitchedOn(Capability C) const;
  bool isSwitchedOff(Capability C) const;
  bool isSwitchedOff(llvm::StringRef Extension) const;
  /// The features that a device reports if it has \p C. Empty if all have it.
  llvm::SmallVector<llvm::StringRef> featuresFor(Capability C) const;

  /// Every feature, so that a missing one is reported at its line and not by
  /// the translator; and the hints that are on offer.
  std::vector<std::string> translatorExtensions() const;

private:
  /// A switch has added an extension that every device has \p C with.
  bool comesWithSwitch(Capability C) const;

  const Environment *Base;
  bool IsNamed = false;
  CommonProfiles Devices;
  std::optional<DeviceProfile> Profile;
  std::map<Capability, bool> CapabilitySwitches;
  std::map<std::string, bool> ExtensionSwitches;
  std::optional<bool> AllExtensions;
};

/// Something that a module declares, and a target does not allow.
struct Mismatch {
  /// As in "the Float64 capability".
  std::string What;
  /// The first need for it; empty if nothing needs it.
  std::string Because;
  std::string Remedy;
  std::vector<const Instruction *> Users;
};

std::vector<Mismatch> check(const Module &M, const Requirements &Needs,
                            const TargetEnvironment &Target);

/// Reports each mismatch in each function, at its line if the module has lines.
void reportMismatches(const ModuleIndex &Index, const Requirements &Needs,
                      const TargetEnvironment &Target, DiagnosticList &Diags);

} // namespace gpucc::spirv

#endif
