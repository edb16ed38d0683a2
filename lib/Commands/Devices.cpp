// gpucc devices: lists the machine's OpenCL devices, and writes their profiles.

#include "Common.h"
#include "gpucc/Device/OpenCL.h"
#include "gpucc/Device/Profile.h"
#include "gpucc/Interface/Reports.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Files.h"

using namespace llvm;

namespace gpucc {

static constexpr StringLiteral Help =
    R"(USAGE: gpucc devices [--device TEXT] [--format=text|json] [-o OUTPUT]

Lists the OpenCL devices, in the order in which gpucc run prefers them. The JSON is what
--device-profile= takes; with several devices, it stands for what they all have.

  --device TEXT   only those with TEXT in their name or their platform's
)";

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

static std::string toText(const DeviceProfile &D) {
  return printable(D.Name + " (" + D.Platform + ")") + "\n  OpenCL " +
         std::to_string(D.Release / 100) + "." +
         std::to_string(D.Release / 10 % 10) +
         (D.IsEmbedded ? " embedded, " : ", ") + std::to_string(D.AddressBits) +
         "-bit addresses, " +
         (D.SPIRVMinor ? "SPIR-V up to 1." + std::to_string(*D.SPIRVMinor)
                       : "no SPIR-V") +
         ", " + std::to_string(D.MaxArgumentBytes) + " bytes of arguments\n" +
         wrapped("features", D.Features) + wrapped("extensions", D.Extensions) +
         wrapped("SPIR-V extensions", D.SPIRVExtensions);
}

bool runDevices(ArrayRef<std::string> Arguments) {
  CommandLine Line(Arguments);
  if (Line.wantsHelp())
    return succeeded(writeFile("-", Help));
  std::string Format = Line.takeFormat({"text", "json"}),
              Wanted = Line.take("--device").value_or("");
  std::string Output = Line.take("-o").value_or("-");
  if (!succeeded(Line.expectNoMore()))
    return false;

  setCrashActivity("asking the OpenCL drivers for their devices");
  std::optional<std::vector<opencl::Device>> Devices =
      reported(expected(opencl::findDevices(Wanted)));
  if (!Devices)
    return false;
  std::vector<DeviceProfile> Profiles;
  std::string Text;
  for (const opencl::Device &D : *Devices)
    Text += (Text.empty() ? "" : "\n") +
            toText(Profiles.emplace_back(opencl::profileOf(D)));
  return succeeded(
      writeFile(Output, Format == "json" ? toJSON(Profiles) : Text));
}

} // namespace gpucc
