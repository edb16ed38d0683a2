#include "gpucc/SPIRV/Environment.h"
#include "gpucc/SPIRV/Validator.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc::spirv {
namespace {

constexpr Environment Environments[] = {
#define ENVIRONMENT(Name, Kind, Release, IsEmbedded, Minor, Validator)         \
  {Name, API::Kind, Release, IsEmbedded, version(1, Minor), Validator},
#include "gpucc/SPIRV/Environments.def"
};

struct CapabilityRow {
  API Kind;
  Capability Name;
  unsigned RequiredFrom, RequiredUntil, AllowedFrom;
  StringLiteral Features;

  bool isRequired(unsigned Release, bool IsEmbedded) const {
    return Release >= RequiredFrom && Release <= RequiredUntil &&
           !(IsEmbedded && Name == Capability::Int64);
  }
};
constexpr CapabilityRow CapabilityRows[] = {
#define CAPABILITY(Kind, Name, ...) {API::Kind, Capability::Name, __VA_ARGS__},
#include "gpucc/SPIRV/Environments.def"
};

struct ExtensionRow {
  StringLiteral Name;
  enum { Feature, Hint } Use;
  StringLiteral OpenCLName;
};
constexpr ExtensionRow ExtensionRows[] = {
#define EXTENSION(Name, Use, OpenCLName) {Name, ExtensionRow::Use, OpenCLName},
#include "gpucc/SPIRV/Environments.def"
};

} // namespace

ArrayRef<Environment> environments() { return Environments; }

const Environment *findEnvironment(StringRef Name) {
  const Environment *Found = find_if(
      Environments, [&](const Environment &E) { return E.Name == Name; });
  return Found == std::end(Environments) ? nullptr : Found;
}

static const CapabilityRow *rowOf(API Kind, Capability C) {
  const CapabilityRow *Found =
      find_if(CapabilityRows, [&](const CapabilityRow &Row) {
        return Row.Kind == Kind && Row.Name == C;
      });
  return Found == std::end(CapabilityRows) ? nullptr : Found;
}

TargetEnvironment::TargetEnvironment() : Base(findEnvironment("opencl3.0")) {}

void TargetEnvironment::setBase(const Environment &Named) {
  Base = &Named;
  IsNamed = true;
  Profile = isVulkan() ? Devices.Vulkan : Devices.OpenCL;
}

void TargetEnvironment::narrowTo(CommonProfiles Listed) {
  Devices = std::move(Listed);
  if (!IsNamed && Devices.Vulkan && !Devices.OpenCL)
    for (const Environment &E : Environments)
      if (E.Kind == API::Vulkan && E.Release <= Devices.Vulkan->Release)
        Base = &E;
  Profile = isVulkan() ? Devices.Vulkan : Devices.OpenCL;
}

static Error forEachSwitch(StringRef List,
                           function_ref<Error(StringRef, bool)> Apply) {
  for (StringRef Switch : split(List, ',')) {
    if (!Switch.starts_with("+") && !Switch.starts_with("-"))
      return createStringError("'" + Switch + "' has to start with + or -");
    if (Error E = Apply(Switch.drop_front(), Switch[0] == '+'))
      return E;
  }
  return Error::success();
}

Error TargetEnvironment::switchCapabilities(StringRef List) {
  return forEachSwitch(List, [&](StringRef Name, bool On) -> Error {
    const Rule *Known = operandRules(SPV_OPERAND_TYPE_CAPABILITY).find(Name);
    if (!Known)
      return createStringError("'" + Name + "' is not a SPIR-V capability");
    CapabilitySwitches[Capability(Known->Value)] = On;
    return Error::success();
  });
}

/// The grammar also names extensions that mean nothing to OpenCL, such as AMD's
/// that brings Groups to shaders.
static bool isEmitted(StringRef Extension) {
  return any_of(ExtensionRows,
                [&](const ExtensionRow &Row) { return Row.Name == Extension; });
}

static bool isExtension(StringRef Name) {
  auto Mentions = [&](const Rule &R) {
    return is_contained(R.Extensions, Name);
  };
  return any_of(operandRules(SPV_OPERAND_TYPE_CAPABILITY).Rules, Mentions) ||
         any_of(operandRules(SPV_OPERAND_TYPE_DECORATION).Rules, Mentions) ||
         any_of(operandRules(SPV_OPERAND_TYPE_STORAGE_CLASS).Rules, Mentions) ||
         any_of(operandRules(SPV_OPERAND_TYPE_EXECUTION_MODE).Rules,
                Mentions) ||
         any_of(opcodeRules().Rules, Mentions) ||
         Name == "SPV_KHR_non_semantic_info" || isEmitted(Name);
}

Error TargetEnvironment::switchExtensions(StringRef List) {
  return forEachSwitch(List, [&](StringRef Name, bool On) -> Error {
    if (Name == "all") {
      ExtensionSwitches.clear();
      AllExtensions = On;
    } else if (isExtension(Name)) {
      ExtensionSwitches[Name.str()] = On;
    } else {
      return createStringError("'" + Name + "' is not a SPIR-V extension");
    }
    return Error::success();
  });
}

std::string TargetEnvironment::name() const {
  return Profile ? "the device '" + Profile->Name + "'" : Base->Name.str();
}

Version TargetEnvironment::maxVersion() const {
  return Profile ? std::min(Base->MaxVersion,
                            version(1, Profile->SPIRVMinor.value_or(0)))
                 : Base->MaxVersion;
}

spv_target_env TargetEnvironment::validator(Version V) const {
  // spirv-val would refuse what a switch has added.
  bool IsWidened = any_of(CapabilitySwitches,
                          [](const auto &Switch) { return Switch.second; }) ||
                   any_of(CapabilityRows, [&](const CapabilityRow &Row) {
                     return comesWithSwitch(Row.Name);
                   });
  return Base->Validator && (!IsWidened || isVulkan())
             ? *Base->Validator
             : universalEnvironment(V);
}

bool TargetEnvironment::isSwitchedOn(Capability C) const {
  if (auto Switch = CapabilitySwitches.find(C);
      Switch != CapabilitySwitches.end())
    return Switch->second;
  return any_of(ruleOf(C).Extensions, [&](StringRef Name) {
    return isEmitted(Name) && !isSwitchedOff(Name) &&
           (AllExtensions || ExtensionSwitches.count(Name.str()));
  });
}

bool TargetEnvironment::comesWithSwitch(Capability C) const {
  const CapabilityRow *Row = AllExtensions || !ExtensionSwitches.empty()
                                 ? rowOf(Base->Kind, C)
                                 : nullptr;
  return Row && any_of(ExtensionRows, [&](const ExtensionRow &Extension) {
           return !isSwitchedOff(Extension.Name) &&
                  (AllExtensions ||
                   ExtensionSwitches.count(Extension.Name.str())) &&
                  is_contained(split(Row->Features, ' '), Extension.OpenCLName);
         });
}

bool TargetEnvironment::isSwitchedOff(Capability C) const {
  auto Switch = CapabilitySwitches.find(C);
  return Switch != CapabilitySwitches.end() && !Switch->second;
}

bool TargetEnvironment::isSwitchedOff(StringRef Extension) const {
  auto Switch = ExtensionSwitches.find(Extension.str());
  return Switch == ExtensionSwitches.end() ? AllExtensions == false
                                           : !Switch->second;
}

bool TargetEnvironment::offersExtension(StringRef Name) const {
  if (ExtensionSwitches.count(Name.str()) || AllExtensions)
    return !isSwitchedOff(Name);
  return Profile && (Profile->has(Name) ||
                     any_of(ExtensionRows, [&](const ExtensionRow &Row) {
                       return Row.Name == Name && Profile->has(Row.OpenCLName);
                     }));
}

bool TargetEnvironment::allowsExtension(StringRef Name) const {
  return Profile ? offersExtension(Name) : !isSwitchedOff(Name);
}

bool TargetEnvironment::allowsWithExtension(Capability C) const {
  return allows(C) && any_of(ruleOf(C).Extensions, [&](StringRef Name) {
           return isVulkan() || Base->Release >= 300 ? allowsExtension(Name)
                                                     : offersExtension(Name);
         });
}

bool TargetEnvironment::allows(Capability C) const {
  if (auto Switch = CapabilitySwitches.find(C);
      Switch != CapabilitySwitches.end())
    return Switch->second;
  const Rule &Grammar = ruleOf(C);
  // Switching a capability off takes along those that imply it.
  if (any_of(Grammar.Capabilities,
             [&](Capability Implied) { return isSwitchedOff(Implied); }))
    return false;
  const CapabilityRow *Row = rowOf(Base->Kind, C);
  bool ByExtension = any_of(Grammar.Extensions, [&](StringRef Name) {
    return allowsExtension(Name) && (!Row || isVulkan() || isEmitted(Name));
  });
  if (!Row)
    return ByExtension;
  if (comesWithSwitch(C))
    return true;
  if (!ByExtension && !Row->isRequired(Base->Release, Base->IsEmbedded) &&
      Base->Release < Row->AllowedFrom)
    return false;
  return !Profile || Row->isRequired(Profile->Release, Profile->IsEmbedded) ||
         any_of(split(Row->Features, ' '),
                [&](StringRef Feature) { return Profile->has(Feature); }) ||
         (ByExtension && any_of(Grammar.Extensions, [&](StringRef Name) {
            return ExtensionSwitches.count(Name.str());
          }));
}

SmallVector<StringRef> TargetEnvironment::featuresFor(Capability C) const {
  SmallVector<StringRef> Features;
  if (const CapabilityRow *Row = rowOf(Base->Kind, C);
      Row && !Row->isRequired(Base->Release, Base->IsEmbedded))
    SplitString(Row->Features, Features);
  return Features;
}

std::vector<std::string> TargetEnvironment::translatorExtensions() const {
  std::vector<std::string> Names;
  for (const ExtensionRow &Row : ExtensionRows)
    if (Row.Use == ExtensionRow::Feature || offersExtension(Row.Name))
      Names.push_back(Row.Name.str());
  return Names;
}

} // namespace gpucc::spirv
