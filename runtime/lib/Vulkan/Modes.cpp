// Asks for what HIP expects and a device need not have: denormals, rounding to
// even, and warps that meet again after a branch. The module itself cannot,
// because it would then be invalid on a device without them.

#include "Image.h"
#include "Program.h"
#include <algorithm>
#include <cstring>
#include <spirv/unified1/spirv.h>

namespace gpucc::hip::vk {

using namespace words;

namespace {

/// A set of the widths 16, 32 and 64, each of which is one bit.
using Widths = uint32_t;

struct Mode {
  /// What follows the entry point in an OpExecutionMode.
  std::vector<uint32_t> Operands;
  bool IsForWarps;
};

struct Additions {
  std::vector<uint32_t> Capabilities;
  std::set<std::string> Extensions;
  std::vector<Mode> Modes;
};

} // namespace

bool reconverges(const DeviceProfile &Device) {
  return Device.has("shaderMaximalReconvergence") ||
         Device.has("shaderSubgroupUniformControlFlow");
}

/// Widths that the device ties together get the mode together, or not at all.
static Widths widthsFor(const std::string &Feature, Independence Apart,
                        Widths Wanted, Widths Used,
                        const DeviceProfile &Device) {
  Widths Offered = 0, Chosen = 0;
  for (Widths One : {16, 32, 64})
    if (Device.has(Feature + std::to_string(One)))
      Offered |= One;
  for (Widths One : {16, 32, 64}) {
    Widths Tied = Apart == Independence::None               ? 16 | 32 | 64
                  : Apart == Independence::All || One == 32 ? One
                                                            : 16 | 64;
    if (One & Wanted && !(Tied & Used & ~Offered))
      Chosen |= Tied & Offered;
  }
  return Chosen;
}

static Additions plan(const Image &Code, const std::vector<Instruction> &All,
                      const DeviceProfile &Device) {
  Widths Used = 0;
  std::set<uint32_t> Present;
  for (Instruction I : All)
    if (I.opcode() == SpvOpTypeFloat)
      Used |= I[2];
    else if (I.opcode() == SpvOpExecutionMode)
      Present.insert(I[2]);

  Additions New;
  auto AddForFloats = [&](uint32_t Mode, uint32_t Capability, Widths Chosen) {
    if (!Chosen || Present.count(Mode))
      return;
    New.Capabilities.push_back(Capability);
    New.Extensions.insert("SPV_KHR_float_controls");
    for (Widths One : {16, 32, 64})
      if (Chosen & One)
        New.Modes.push_back({{Mode, One}, /*IsForWarps=*/false});
  };
  const std::optional<BuildOptions> &Options = Code.Interface.Options;
  bool Flushes = Options && Options->count(option::FlushDenormals);
  AddForFloats(SpvExecutionModeDenormPreserve, SpvCapabilityDenormPreserve,
               widthsFor("shaderDenormPreserveFloat", Device.DenormIndependence,
                         Flushes ? Used & ~32U : Used, Used, Device));
  AddForFloats(SpvExecutionModeRoundingModeRTE, SpvCapabilityRoundingModeRTE,
               widthsFor("shaderRoundingModeRTEFloat",
                         Device.RoundingIndependence, Used, Used, Device));

  const std::vector<offload::Kernel> &Kernels = Code.Manifest.Kernels;
  bool IsMaximal = Device.has("shaderMaximalReconvergence");
  uint32_t Meeting = IsMaximal ? SpvExecutionModeMaximallyReconvergesKHR
                               : SpvExecutionModeSubgroupUniformControlFlowKHR;
  if (reconverges(Device) && !Present.count(Meeting) &&
      std::any_of(Kernels.begin(), Kernels.end(),
                  [](auto &K) { return K.HasHardwareWarps; })) {
    New.Extensions.insert(IsMaximal ? "SPV_KHR_maximal_reconvergence"
                                    : "SPV_KHR_subgroup_uniform_control_flow");
    New.Modes.push_back({{Meeting}, /*IsForWarps=*/true});
  }
  return New;
}

static std::vector<uint32_t> wordsOf(const std::string &Text) {
  std::vector<uint32_t> Words(Text.size() / 4 + 1);
  memcpy(Words.data(), Text.c_str(), Text.size() + 1);
  return Words;
}

words::Module withModes(const Image &Code, const DeviceProfile &Device) {
  std::optional<std::vector<Instruction>> All = instructionsOf(Code.Words);
  if (!All)
    fail(hipErrorInvalidImage,
         damagedFormat("SPIR-V module", "an instruction has a wrong length"));
  Additions New = plan(Code, *All, Device);
  std::set<std::string_view> WithWarps;
  for (const offload::Kernel &K : Code.Manifest.Kernels)
    if (K.HasHardwareWarps)
      WithWarps.insert(K.Symbol);

  words::Module Out(Code.Words.begin(), Code.Words.begin() + HeaderWords),
      Modes;
  for (uint32_t Capability : New.Capabilities)
    emit(Out, SpvOpCapability, {Capability});
  for (Instruction I : *All) {
    if (I.opcode() != SpvOpCapability)
      for (const std::string &Name : std::exchange(New.Extensions, {}))
        emit(Out, SpvOpExtension, wordsOf(Name));
    if (I.opcode() != SpvOpEntryPoint) {
      Out.insert(Out.end(), Modes.begin(), Modes.end());
      Modes.clear();
    } else {
      for (Mode M : New.Modes)
        if (!M.IsForWarps || WithWarps.count(I.stringAt(3))) {
          M.Operands.insert(M.Operands.begin(), I[2]);
          emit(Modes, SpvOpExecutionMode, M.Operands);
        }
    }
    I.appendTo(Out);
  }
  return Out;
}

} // namespace gpucc::hip::vk
