// Reads Khronos's format of Vulkan profiles, which vulkaninfo --json and the
// hardware database write too.
//
// A profile is a list of named sets of capabilities. Each has members of
// Vulkan's structures, and a member means the same in whichever structure it
// stands. What a profile leaves out is the least that its Vulkan guarantees.

#include "KhronosProfiles.h"
#include "Features.h"
#include "gpucc/Interface/JSONInteger.h"
#include <nlohmann/json.hpp>

namespace gpucc::vulkan {
namespace {

using JSON = nlohmann::json;

struct Facts {
  /// Extensions, what is true, and "member=VALUE" for words and flags.
  DeviceProfile::Names Holds;
  std::map<std::string, uint64_t> Numbers;
  std::string Driver;

  void add(const Facts &More) {
    Holds.insert(More.Holds.begin(), More.Holds.end());
    for (const auto &[Name, Number] : More.Numbers)
      Numbers[Name] = std::max(Numbers[Name], Number);
    Driver = Driver.empty() ? More.Driver : Driver;
  }
  void keepOnly(const Facts &Other) {
    for (auto Fact = Holds.begin(); Fact != Holds.end();)
      Fact = Other.Holds.count(*Fact) ? std::next(Fact) : Holds.erase(Fact);
    for (auto &[Name, Number] : Numbers)
      Number = std::min(Number, Other.number(Name));
  }
  uint64_t number(const std::string &Name) const {
    return Numbers.count(Name) ? Numbers.at(Name) : 0;
  }
};

struct Guarantee {
  unsigned Minor;
  const char *Feature;
};
constexpr Guarantee Guarantees[] = {{2, "shaderSubgroupExtendedTypes"},
                                    {2, "timelineSemaphore"},
                                    {3, "bufferDeviceAddress"},
                                    {3, "computeFullSubgroups"},
                                    {3, "maintenance4"},
                                    {3, "subgroupSizeControl"},
                                    {4, "scalarBlockLayout"},
                                    {4, "shaderInt16"},
                                    {4, "shaderInt8"},
                                    {4, "storageBuffer16BitAccess"},
                                    {4, "storageBuffer8BitAccess"}};

} // namespace

static const JSON::object_t &membersOf(const JSON &Object, const char *Key) {
  static const JSON::object_t None;
  return Object.contains(Key) ? Object[Key].get_ref<const JSON::object_t &>()
                              : None;
}

static void addMember(const std::string &Name, const JSON &Value, Facts &To) {
  if (Value == true)
    To.Holds.insert(Name);
  else if (Value.is_number_unsigned())
    To.Numbers[Name] = Value;
  else if (Value.is_string() && Name == "driverName")
    To.Driver = Value;
  else if (Value.is_string())
    To.Holds.insert(Name + "=" + Value.get<std::string>());
  else if (Name == "maxComputeWorkGroupSize")
    for (unsigned I = 0; I < 3; ++I)
      To.Numbers[Name + "XYZ"[I]] = exactInteger<uint64_t>(Value.at(I), Name);
  else if (Value.is_array())
    for (const JSON &Flag : Value)
      if (Flag.is_string())
        addMember(Name, Flag, To);
}

static Facts readCapabilities(const JSON &Document, const std::string &Name) {
  const JSON &Set = Document["capabilities"].at(Name);
  Facts Found;
  for (const auto &Extension : membersOf(Set, "extensions"))
    Found.Holds.insert(Extension.first);
  for (const char *Kind : {"features", "properties"})
    for (const auto &Struct : membersOf(Set, Kind))
      for (const JSON::object_t &Members :
           {Struct.second.get_ref<const JSON::object_t &>(),
            membersOf(Struct.second, "limits")})
        for (const auto &[Member, Value] : Members)
          addMember(Member, Value, Found);
  return Found;
}

/// With those of the profiles that it builds on, if the document has them.
static Facts readFacts(const JSON &Document, const std::string &Name) {
  Facts All;
  std::vector<std::string> Included = {Name};
  for (size_t I = 0; I < Included.size(); ++I) {
    const JSON &Profile = Document["profiles"][Included[I]];
    for (const JSON &Base :
         Profile.contains("profiles") ? Profile["profiles"] : JSON())
      if (Document["profiles"].contains(Base.get<std::string>()) &&
          !std::count(Included.begin(), Included.end(),
                      Base.get<std::string>()))
        Included.push_back(Base);
    // A device has any one of those in an inner list.
    for (const JSON &Choices : Profile.at("capabilities")) {
      Facts Sure = readCapabilities(Document, Choices.is_array() ? Choices.at(0)
                                                                 : Choices);
      for (const JSON &Choice : Choices)
        Sure.keepOnly(readCapabilities(Document, Choice));
      All.add(Sure);
    }
  }
  return All;
}

static Independence independence(const Facts &Known,
                                 const std::string &Member) {
  auto Is = [&](const char *Value) {
    return Known.Holds.count(Member +
                             "=VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_" + Value);
  };
  return Is("ALL")           ? Independence::All
         : Is("32_BIT_ONLY") ? Independence::Only32Bit
                             : Independence::None;
}

static void addProperties(const Facts &Known, DeviceProfile &P) {
  auto Limit = [&](const std::string &Name, uint64_t Least, uint64_t From14) {
    P.Limits[Name] = Known.number(Name) ? Known.number(Name)
                     : P.Release >= 140 ? From14
                                        : Least;
  };
  auto Add = [&](const char *Name, std::initializer_list<std::string> Members) {
    for (const std::string &Member : Members)
      if (Known.Holds.count(Member + Name))
        P.Features.insert(Name);
  };
#define LIMIT(Name, Least, From14) Limit(#Name, Least, From14);
#define FLOAT_CONTROL(Name) Add(#Name, {""});
#define SUBGROUP_BIT(Name)                                                     \
  Add(#Name, {"supportedOperations=", "subgroupSupportedOperations="});
#include "Properties.def"
  Limit("maxComputeWorkGroupSizeX", 128, 256);
  Limit("maxComputeWorkGroupSizeY", 128, 256);
  Limit("maxComputeWorkGroupSizeZ", 64, 64);
  Limit("subgroupSize", 1, 1);
  bool Chooses = Known.Holds.count(
      "requiredSubgroupSizeStages=VK_SHADER_STAGE_COMPUTE_BIT");
  for (const char *Name : {"minSubgroupSize", "maxSubgroupSize"})
    P.Limits[Name] = Chooses && Known.number(Name) ? Known.number(Name)
                                                   : P.Limits["subgroupSize"];
  P.DenormIndependence = independence(Known, "denormBehaviorIndependence");
  P.RoundingIndependence = independence(Known, "roundingModeIndependence");
}

static DeviceProfile readProfile(const JSON &Document,
                                 const std::string &Name) {
  const JSON &Profile = Document["profiles"][Name];
  std::string Version = Profile.at("api-version");
  if (Version.size() < 3 || Version.rfind("1.", 0) != 0 || Version[2] < '1' ||
      Version[2] > '9')
    throw Failure{"'" + Name + "' is for Vulkan " + Version +
                  ", and gpucc needs 1.1 or later"};
  unsigned Minor = Version[2] - '0';
  Facts Known = readFacts(Document, Name);
  for (const Guarantee &Sure : Guarantees)
    if (Minor >= Sure.Minor)
      Known.Holds.insert(Sure.Feature);

  DeviceProfile P = describe(
      Profile.value("label", Name), Minor,
      [&](const char *Extension) { return Known.Holds.count(Extension); },
      [&](Features &Offered) {
        for (auto [Feature, Flag] : Offered.Flags)
          *Flag = Known.Holds.count(Feature);
      });
  P.Platform = Known.Driver.empty() ? Name : Known.Driver;
  addProperties(Known, P);
  return P;
}

DeviceProfile readKhronosProfiles(const JSON &Document,
                                  const std::string &Only) {
  std::optional<DeviceProfile> Common;
  std::string Names;
  for (const auto &Profile : membersOf(Document, "profiles")) {
    Names += "\n  " + Profile.first;
    if (!Only.empty() && Profile.first != Only)
      continue;
    DeviceProfile One = readProfile(Document, Profile.first);
    if (Common)
      keepCommon(*Common, One);
    else
      Common = std::move(One);
  }
  if (!Common)
    throw Failure{"it has no profile '" + Only +
                  "'; its profiles are:" + Names};
  return *Common;
}

} // namespace gpucc::vulkan
