// The stored form of a manifest.

#include "gpucc/Offload/Manifest.h"
#include "gpucc/Interface/Hex.h"
#include "gpucc/Interface/JSONInteger.h"
#include <algorithm>
#include <nlohmann/json.hpp>
#include <spirv/unified1/spirv.h>

namespace gpucc::offload {

using JSON = nlohmann::json;

/// In the order of HiddenArgument.
static constexpr std::string_view HiddenNames[] = {"shared-memory", "variables",
                                                   "messages", "checks"};

bool Kernel::takes(HiddenArgument Argument) const {
  return std::count(Hidden.begin(), Hidden.end(), Argument);
}

std::string toJSON(const Manifest &M) {
  JSON Kernels = JSON::array(), Variables = Kernels, Initial = Kernels,
       Requirements = Kernels;
  for (const Kernel &K : M.Kernels) {
    JSON Hidden = JSON::array();
    for (HiddenArgument Argument : K.Hidden)
      Hidden.push_back(HiddenNames[size_t(Argument)]);
    Kernels.push_back({{"symbol", K.Symbol},
                       {"hiddenArguments", Hidden},
                       {"maxBlockSize", K.MaxBlockSize},
                       {"sharedBytes", K.SharedBytes},
                       {"scratchBytes", K.ScratchBytes},
                       {"paddingBytes", K.PaddingBytes},
                       {"hardwareWarps", K.HasHardwareWarps},
                       {"argumentBytes", K.ArgumentBytes},
                       {"hiddenOffset", K.HiddenOffset},
                       {"followsPointers", K.FollowsPointers}});
  }
  for (const Requirement &R : M.Requirements)
    Requirements.push_back({{"what", R.What}, {"anyOf", R.Features}});
  for (const Variable &V : M.Variables)
    Variables.push_back(
        {{"symbol", V.Symbol}, {"offset", V.Offset}, {"size", V.Size}});
  for (const InitialBytes &Part : M.Initial)
    Initial.push_back({{"offset", Part.Offset}, {"bytes", toHex(Part.Bytes)}});
  return JSON({{"format", "gpucc-manifest"},
               {"version", ManifestVersion},
               {"kernels", Kernels},
               {"variables", Variables},
               {"blockSize", M.BlockSize},
               {"blockAlign", M.BlockAlign},
               {"initial", Initial},
               {"relocations", M.Relocations},
               {"warpSize", M.WarpSize},
               {"requirements", Requirements},
               {"whyNoShader", M.WhyNoShader}})
      .dump(-1, ' ', /*ensure_ascii=*/true, JSON::error_handler_t::replace);
}

static uint64_t count(const JSON &Object, const char *Key) {
  return integerAt<uint64_t>(Object, Key);
}

static std::vector<HiddenArgument> readHidden(const JSON &Names) {
  std::vector<HiddenArgument> Hidden;
  for (const std::string &Name : Names.get<std::vector<std::string>>()) {
    const auto *Known =
        std::find(std::begin(HiddenNames), std::end(HiddenNames), Name);
    if (Known == std::end(HiddenNames))
      throw std::runtime_error("a hidden argument is of an unknown kind");
    Hidden.push_back(HiddenArgument(Known - HiddenNames));
  }
  return Hidden;
}

static void upgradeVersion1(JSON &Document, const words::Module &Module) {
  for (JSON &K : Document.at("kernels")) {
    JSON Hidden = JSON::array();
    const auto *Name = HiddenNames;
    for (const char *Key :
         {"takesSharedMemory", "takesVariables", "takesMessages"}) {
      if (K.at(Key).get<bool>())
        Hidden.push_back(*Name);
      ++Name;
    }
    K["hiddenArguments"] = std::move(Hidden);
    for (const char *Key : {"paddingBytes", "argumentBytes", "hiddenOffset"})
      K.emplace(Key, 0U);
    K["hardwareWarps"] = false;
  }

  static constexpr struct {
    SpvCapability Capability;
    const char *What, *Feature;
  } Optional[] = {
      {SpvCapabilityFloat64, "double precision", "cl_khr_fp64"},
      {SpvCapabilityFloat16, "half precision", "cl_khr_fp16"},
      {SpvCapabilityInt64, "64-bit integers", "__opencl_c_int64"},
      {SpvCapabilityInt64Atomics, "64-bit atomics",
       "cl_khr_int64_base_atomics"},
      {SpvCapabilityAtomicFloat32AddEXT, "atomics on floats",
       "cl_ext_float_atomics"},
      {SpvCapabilityAtomicFloat64AddEXT, "atomics on doubles",
       "cl_ext_float_atomics"},
  };
  Document["warpSize"] = 32U;
  Document["whyNoShader"] = "";
  JSON &Requirements = Document["requirements"] = JSON::array();
  for (words::Instruction I : words::instructionsOf(Module).value_or(
           std::vector<words::Instruction>()))
    for (auto [Capability, What, Feature] : Optional)
      if (I.opcode() == SpvOpCapability && I[1] == Capability)
        Requirements.push_back(
            {{"what", What}, {"anyOf", JSON::array({Feature})}});
}

static Manifest read(const JSON &In) {
  Manifest M;
  M.WarpSize = integerAt<uint32_t>(In, "warpSize");
  if (!M.WarpSize || (M.WarpSize & (M.WarpSize - 1)))
    throw std::runtime_error("'warpSize' is not a power of two");
  for (const JSON &R : In.at("requirements")) {
    M.Requirements.push_back(
        {R.at("what"), R.at("anyOf").get<std::vector<std::string>>()});
    if (M.Requirements.back().Features.empty())
      throw std::runtime_error("a requirement names no feature");
  }
  M.WhyNoShader = In.at("whyNoShader");
  M.BlockSize = count(In, "blockSize");
  M.BlockAlign = count(In, "blockAlign");
  if (!M.BlockAlign || (M.BlockAlign & (M.BlockAlign - 1)))
    throw std::runtime_error("'blockAlign' is not a power of two");
  auto Within = [&](const JSON &Start, uint64_t Size) {
    uint64_t Offset = exactInteger<uint64_t>(Start, "offset");
    if (Offset > M.BlockSize || Size > M.BlockSize - Offset)
      throw std::runtime_error("a variable lies outside its block");
    return Offset;
  };

  for (const JSON &K : In.at("kernels"))
    M.Kernels.push_back(
        {K.at("symbol"), readHidden(K.at("hiddenArguments")),
         integerAt<uint32_t>(K, "maxBlockSize"), count(K, "sharedBytes"),
         count(K, "scratchBytes"), K.at("followsPointers"),
         integerAt<uint32_t>(K, "paddingBytes"), K.at("hardwareWarps"),
         integerAt<uint32_t>(K, "argumentBytes"),
         integerAt<uint32_t>(K, "hiddenOffset")});
  for (const JSON &V : In.at("variables")) {
    uint64_t Size = count(V, "size");
    M.Variables.push_back({V.at("symbol"), Within(V.at("offset"), Size), Size});
  }
  for (const JSON &Part : In.at("initial")) {
    std::string Bytes = fromHex(Part.at("bytes").get<std::string>());
    uint64_t Offset = Within(Part.at("offset"), Bytes.size());
    M.Initial.push_back({Offset, std::move(Bytes)});
  }
  for (const JSON &Offset : In.at("relocations"))
    M.Relocations.push_back(Within(Offset, sizeof(uint64_t)));
  return M;
}

Result<Manifest> manifestFromJSON(std::string_view Text,
                                  const words::Module &Module) {
  try {
    JSON Document = JSON::parse(Text);
    if (Document.at("format") != "gpucc-manifest")
      throw std::runtime_error("'format' is not \"gpucc-manifest\"");
    uint64_t Version = count(Document, "version");
    if (Version > ManifestVersion)
      return Failure{newerFormat("manifest", Version, ManifestVersion)};
    if (Version == 1)
      upgradeVersion1(Document, Module);
    return read(Document);
  } catch (const std::exception &E) {
    return Failure{damagedFormat("manifest", E.what())};
  }
}

} // namespace gpucc::offload
