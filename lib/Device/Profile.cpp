// The stored form of device profiles.

#include "gpucc/Device/Profile.h"
#include "Vulkan/KhronosProfiles.h"
#include "gpucc/Interface/JSONInteger.h"
#include <cstdio>
#include <nlohmann/json.hpp>

namespace gpucc {

using JSON = nlohmann::ordered_json;

std::string_view nameOf(Independence Widths) {
  return Widths == Independence::None        ? "none"
         : Widths == Independence::Only32Bit ? "32-bit-only"
                                             : "all";
}

std::string toJSON(const std::vector<DeviceProfile> &Devices) {
  JSON List = JSON::array();
  for (const DeviceProfile &D : Devices) {
    List.push_back(
        {{"api", D.IsVulkan ? "vulkan" : "opencl"},
         {"name", D.Name},
         {"platform", D.Platform},
         {"apiVersion", std::to_string(D.Release / 100) + "." +
                            std::to_string(D.Release / 10 % 10)},
         {"embedded", D.IsEmbedded},
         {"addressBits", D.AddressBits},
         {"spirvVersion",
          D.SPIRVMinor ? JSON("1." + std::to_string(*D.SPIRVMinor)) : JSON()},
         {"maxArgumentBytes", D.MaxArgumentBytes},
         {"extensions", D.Extensions},
         {"features", D.Features},
         {"spirvExtensions", D.SPIRVExtensions}});
    if (!D.IsVulkan)
      continue;
    for (const char *Key : {"embedded", "addressBits", "maxArgumentBytes"})
      List.back().erase(Key);
    List.back()["limits"] = D.Limits;
    List.back()["denormBehaviorIndependence"] = nameOf(D.DenormIndependence);
    List.back()["roundingModeIndependence"] = nameOf(D.RoundingIndependence);
    if (D.FilteredFormats)
      List.back()["linearFilterFormats"] = *D.FilteredFormats;
  }
  JSON Document = {{"format", "gpucc-devices"},
                   {"version", ProfileVersion},
                   {"devices", List}};
  return Document.dump(2, ' ', /*ensure_ascii=*/false,
                       JSON::error_handler_t::replace) +
         "\n";
}

/// "3.0" gives 30.
static unsigned tenths(const nlohmann::json &Device, const char *Key) {
  auto Text = Device.at(Key).get<std::string>();
  if (Text.size() != 3 || !isdigit(Text[0] & 0xff) || Text[1] != '.' ||
      !isdigit(Text[2] & 0xff) || Text[0] == '0')
    throw std::runtime_error(std::string("'") + Key +
                             "' is not a version like \"1.2\"");
  return (Text[0] - '0') * 10 + (Text[2] - '0');
}

static Independence independence(const nlohmann::json &Device,
                                 const char *Key) {
  std::string Name = Device.value(Key, "all");
  for (Independence Widths :
       {Independence::None, Independence::Only32Bit, Independence::All})
    if (Name == nameOf(Widths))
      return Widths;
  throw std::runtime_error(std::string("'") + Key +
                           R"(' is not "none", "32-bit-only" or "all")");
}

static DeviceProfile readDevice(const nlohmann::json &In) {
  DeviceProfile D = {In.at("name"), In.at("platform"),
                     10 * tenths(In, "apiVersion")};
  if (In.at("api") == "vulkan") {
    D.IsVulkan = true;
    for (const auto &[Name, Limit] :
         In.at("limits").get_ref<const nlohmann::json::object_t &>())
      D.Limits[Name] = exactInteger<uint64_t>(Limit, Name);
    D.DenormIndependence = independence(In, "denormBehaviorIndependence");
    D.RoundingIndependence = independence(In, "roundingModeIndependence");
    if (In.contains("linearFilterFormats"))
      In["linearFilterFormats"].get_to(D.FilteredFormats.emplace());
    if (D.Release < 110)
      throw std::runtime_error("'apiVersion' is before Vulkan 1.1");
  } else if (In.at("api") == "opencl") {
    In.at("embedded").get_to(D.IsEmbedded);
    D.AddressBits = integerAt<unsigned>(In, "addressBits");
    D.MaxArgumentBytes = integerAt<uint64_t>(In, "maxArgumentBytes");
  } else {
    throw std::runtime_error(R"('api' is not "opencl" or "vulkan")");
  }
  if (D.AddressBits != 32 && D.AddressBits != 64)
    throw std::runtime_error("'addressBits' is not 32 or 64");
  if (!In.at("spirvVersion").is_null())
    D.SPIRVMinor = std::min(tenths(In, "spirvVersion") - 10, 6U);
  In.at("extensions").get_to(D.Extensions);
  In.at("features").get_to(D.Features);
  In.at("spirvExtensions").get_to(D.SPIRVExtensions);
  return D;
}

void keepCommon(DeviceProfile &Common, const DeviceProfile &Other) {
  if (Common.AddressBits != Other.AddressBits)
    throw std::runtime_error(
        "its devices differ in their address size; keep one");
  Common.Name += "' and '" + Other.Name;
  // OpenCL 3.0 guarantees less than 2.x, and the features say the rest.
  if (Common.Release != Other.Release)
    Common.Release =
        Common.IsVulkan ? std::min(Common.Release, Other.Release) : 120;
  for (const auto &[Name, Limit] : Other.Limits) {
    uint64_t &Own = Common.Limits.emplace(Name, Limit).first->second;
    Own =
        Name.rfind("min", 0) == 0 ? std::max(Own, Limit) : std::min(Own, Limit);
  }
  Common.DenormIndependence =
      std::min(Common.DenormIndependence, Other.DenormIndependence);
  Common.RoundingIndependence =
      std::min(Common.RoundingIndependence, Other.RoundingIndependence);
  if (Other.FilteredFormats) {
    DeviceProfile::Names Both;
    for (const std::string &Name : *Other.FilteredFormats)
      if (!Common.FilteredFormats || Common.FilteredFormats->count(Name))
        Both.insert(Name);
    Common.FilteredFormats = std::move(Both);
  }
  Common.IsEmbedded |= Other.IsEmbedded;
  Common.SPIRVMinor = std::min(Common.SPIRVMinor, Other.SPIRVMinor);
  Common.MaxArgumentBytes =
      std::min(Common.MaxArgumentBytes, Other.MaxArgumentBytes);
  for (DeviceProfile::Names *Names :
       {&Common.Extensions, &Common.Features, &Common.SPIRVExtensions})
    for (auto Name = Names->begin(); Name != Names->end();)
      Name = Other.has(*Name) ? std::next(Name) : Names->erase(Name);
}

Result<CommonProfiles> profileFromJSON(std::string_view Text,
                                       const std::string &Only) {
  try {
    auto Document = nlohmann::json::parse(Text);
    if (Document.contains("profiles") && Document.contains("capabilities"))
      return CommonProfiles{std::nullopt,
                            vulkan::readKhronosProfiles(Document, Only)};
    if (!Document.contains("format") || Document["format"] != "gpucc-devices")
      return Failure{"this is not a device profile; gpucc devices "
                     "--format=json writes one"};
    if (!Only.empty())
      return Failure{"only a file of Vulkan profiles takes a name after '#'"};
    if (auto Version = integerAt<uint64_t>(Document, "version");
        Version > ProfileVersion)
      return Failure{newerFormat("device profile", Version, ProfileVersion)};
    const nlohmann::json &Devices = Document.at("devices");
    if (!Devices.is_array() || Devices.empty())
      throw std::runtime_error("'devices' is not a list of devices");
    CommonProfiles Profiles;
    for (const nlohmann::json &Listed : Devices) {
      DeviceProfile D = readDevice(Listed);
      auto &Common = D.IsVulkan ? Profiles.Vulkan : Profiles.OpenCL;
      if (Common)
        keepCommon(*Common, D);
      else
        Common = std::move(D);
    }
    return Profiles;
  } catch (const Failure &Refusal) {
    return Refusal;
  } catch (const std::exception &E) {
    return Failure{damagedFormat("device profile", E.what())};
  }
}

} // namespace gpucc
