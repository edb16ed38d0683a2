// gpucc devices: lists the machine's devices, and writes their profiles.

#include "Common.h"
#include "gpucc/Device/Identity.h"
#include "gpucc/Device/OpenCL.h"
#include "gpucc/Device/Vulkan.h"
#include "gpucc/Interface/Reports.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Files.h"

using namespace llvm;

namespace gpucc {

static constexpr StringLiteral Help =
    R"(USAGE: gpucc devices [--api=opencl|vulkan] [--device TEXT] [--format=text|json] [-o OUTPUT]
       gpucc devices --device-profile=PROFILE [--format=text|json] [-o OUTPUT]

Lists the OpenCL and the Vulkan devices, the most preferred first. A device that both APIs show is
listed once, with what each offers. The JSON is what --device-profile= takes; with several devices of
one API, it stands for what they all have.

  --device TEXT              only those with TEXT in their name or their platform's
  --device-profile=PROFILE   what that profile offers, in place of this machine's devices
)";

namespace {
struct Listed {
  DeviceProfile Profile;
  DeviceIdentity Identity;
  /// It is the device before it, through the other API.
  bool IsRepeat = false;
};
} // namespace

static std::string wrapped(StringRef Title, const DeviceProfile::Names &Words) {
  constexpr size_t Width = 100;
  std::string Text, Line = "  " + Title.str() + ":";
  for (const std::string &Word : Words) {
    if (Line.size() + Word.size() >= Width)
      Text += std::exchange(Line, "   ") + "\n";
    Line += " " + printable(Word);
  }
  return Words.empty() ? "" : Text + Line + "\n";
}

static std::string toText(const Listed &Device) {
  const DeviceProfile &D = Device.Profile;
  std::string Release = std::to_string(D.Release / 100) + "." +
                        std::to_string(D.Release / 10 % 10);
  std::string SPIRV = D.SPIRVMinor
                          ? "SPIR-V up to 1." + std::to_string(*D.SPIRVMinor)
                          : "no SPIR-V";
  std::string Summary =
      D.IsVulkan ? "Vulkan " + Release + ", " + SPIRV
                 : "OpenCL " + Release + (D.IsEmbedded ? " embedded, " : ", ") +
                       std::to_string(D.AddressBits) + "-bit addresses, " +
                       SPIRV + ", " + std::to_string(D.MaxArgumentBytes) +
                       " bytes of arguments";
  DeviceProfile::Names Limits;
  for (const auto &[Name, Limit] : D.Limits)
    Limits.insert(Name + "=" + std::to_string(Limit));
  if (D.IsVulkan) {
    Limits.insert("denormBehaviorIndependence=" +
                  std::string(nameOf(D.DenormIndependence)));
    Limits.insert("roundingModeIndependence=" +
                  std::string(nameOf(D.RoundingIndependence)));
  }
  std::string Title = printable(D.Name + " (" + D.Platform + ")");
  return (Device.IsRepeat ? "  also " + Title : Title) + "\n  " + Summary +
         "\n" + wrapped("features", D.Features) + wrapped("limits", Limits) +
         wrapped("linear filters",
                 D.FilteredFormats.value_or(DeviceProfile::Names())) +
         wrapped("extensions", D.Extensions) +
         wrapped("SPIR-V extensions", D.SPIRVExtensions);
}

/// GPUs come first, and each device is followed by its other form.
static void arrange(std::vector<Listed> &All) {
  stable_sort(All, [](const Listed &A, const Listed &B) {
    return A.Identity.Kind < B.Identity.Kind;
  });
  for (auto Next = All.begin(); Next != All.end(); ++Next) {
    auto Same = std::find_if(All.begin(), Next, [&](const Listed &Earlier) {
      return Earlier.Profile.IsVulkan != Next->Profile.IsVulkan &&
             Earlier.Identity.isSameAs(Next->Identity);
    });
    Next->IsRepeat = Same != Next;
    if (Next->IsRepeat)
      std::rotate(Same + 1, Next, Next + 1);
  }
}

/// Fails only if neither API has a device.
static Expected<std::vector<Listed>>
findAll(StringRef API, const std::string &Wanted, bool Probes) {
  if (!is_contained({"", "opencl", "vulkan"}, API))
    return createStringError("unknown API '" + API +
                             "'; choose opencl or vulkan");
  std::vector<Listed> All;
  Error Faults = Error::success();
  auto Add = [&](auto Devices, auto ProfileOf) {
    if (!Devices)
      Faults = joinErrors(std::move(Faults),
                          createStringError(Devices.failure().Message));
    else
      for (const auto &D : *Devices)
        All.push_back({ProfileOf(D), identityOf(D)});
  };
  // lavapipe cannot compile the probe once PoCL's LLVM is loaded.
  Result<std::vector<vulkan::Device>> OfVulkan =
      API == "opencl" ? std::vector<vulkan::Device>()
                      : vulkan::findDevices(Wanted);
  if (OfVulkan && Probes)
    for (vulkan::Device &D : *OfVulkan)
      for (unsigned Bits : {32, 64})
        if (vulkan::fusedWidths(D) & Bits)
          D.Profile.Features.insert(DeviceProfile::fusion(Bits));
  if (API != "vulkan")
    Add(opencl::findDevices(Wanted), opencl::profileOf);
  Add(std::move(OfVulkan), [](const vulkan::Device &D) { return D.Profile; });
  if (All.empty())
    return Faults;
  consumeError(std::move(Faults));
  arrange(All);
  return All;
}

static Expected<std::vector<Listed>> readAll(StringRef Name) {
  Expected<ProfileFile> File = readProfileFile(Name);
  if (!File)
    return File.takeError();
  std::vector<Listed> All;
  for (const auto &Profile : {File->Profiles.OpenCL, File->Profiles.Vulkan})
    if (Profile)
      All.push_back({*Profile});
  return All;
}

bool runDevices(ArrayRef<std::string> Arguments) {
  CommandLine Line(Arguments);
  if (Line.wantsHelp())
    return succeeded(writeFile("-", Help));
  std::string Format = Line.takeFormat({"text", "json"}),
              Wanted = Line.take("--device").value_or("");
  std::string Output = Line.take("-o").value_or("-"),
              API = Line.take("--api").value_or("");
  std::optional<std::string> Stored = Line.take("--device-profile");
  if (!succeeded(Line.expectNoMore()))
    return false;

  setCrashActivity("asking the drivers for their devices");
  std::optional<std::vector<Listed>> All =
      reported(Stored ? readAll(*Stored)
                      : findAll(API, Wanted, /*Probes=*/Format == "json"));
  if (!All)
    return false;
  std::string Text;
  std::vector<DeviceProfile> Profiles;
  for (const Listed &D : *All) {
    Text += (Text.empty() || D.IsRepeat ? "" : "\n") + toText(D);
    Profiles.push_back(D.Profile);
  }
  return succeeded(
      writeFile(Output, Format == "json" ? toJSON(Profiles) : Text));
}

} // namespace gpucc
