// The stored form of a manifest.

#include "gpucc/Offload/Manifest.h"
#include "gpucc/Interface/JSONInteger.h"
#include <nlohmann/json.hpp>

namespace gpucc::offload {

using JSON = nlohmann::json;

static constexpr std::string_view Digits = "0123456789abcdef";

static std::string toHex(std::string_view Bytes) {
  std::string Text;
  for (unsigned char Byte : Bytes)
    Text += {Digits[Byte >> 4], Digits[Byte & 15]};
  return Text;
}

static std::string fromHex(std::string_view Text) {
  if (Text.size() % 2 || Text.find_first_not_of(Digits) != std::string::npos)
    throw std::runtime_error("'bytes' is not hexadecimal");
  auto Value = [](char C) { return C <= '9' ? C - '0' : C - 'a' + 10; };
  std::string Bytes;
  for (size_t I = 0; I < Text.size(); I += 2)
    Bytes += static_cast<char>(Value(Text[I]) << 4 | Value(Text[I + 1]));
  return Bytes;
}

std::string toJSON(const Manifest &M) {
  JSON Kernels = JSON::array(), Variables = Kernels, Initial = Kernels;
  for (const Kernel &K : M.Kernels) {
    Kernels.push_back({{"symbol", K.Symbol},
                       {"takesSharedMemory", K.TakesSharedMemory},
                       {"takesVariables", K.TakesVariables},
                       {"takesMessages", K.TakesMessages},
                       {"maxBlockSize", K.MaxBlockSize},
                       {"sharedBytes", K.SharedBytes},
                       {"scratchBytes", K.ScratchBytes},
                       {"followsPointers", K.FollowsPointers}});
    if (K.PaddingBytes)
      Kernels.back()["paddingBytes"] = K.PaddingBytes;
  }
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
               {"relocations", M.Relocations}})
      .dump(-1, ' ', /*ensure_ascii=*/true, JSON::error_handler_t::replace);
}

static uint64_t count(const JSON &Object, const char *Key) {
  return integerAt<uint64_t>(Object, Key);
}

static Manifest read(const JSON &In) {
  Manifest M;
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
        {K.at("symbol"), K.at("takesSharedMemory"), K.at("takesVariables"),
         K.at("takesMessages"), integerAt<uint32_t>(K, "maxBlockSize"),
         count(K, "sharedBytes"), count(K, "scratchBytes"),
         K.at("followsPointers"),
         K.contains("paddingBytes") ? integerAt<uint32_t>(K, "paddingBytes")
                                    : 0});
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

Result<Manifest> manifestFromJSON(std::string_view Text) {
  try {
    JSON Document = JSON::parse(Text);
    if (Document.at("format") != "gpucc-manifest")
      throw std::runtime_error("'format' is not \"gpucc-manifest\"");
    if (uint64_t Version = count(Document, "version");
        Version > ManifestVersion)
      return Failure{newerFormat("manifest", Version, ManifestVersion)};
    return read(Document);
  } catch (const std::exception &E) {
    return Failure{damagedFormat("manifest", E.what())};
  }
}

} // namespace gpucc::offload
