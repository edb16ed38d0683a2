#include "Image.h"
#include "Error.h"
#include "gpucc/Interface/JSON.h"
#include "gpucc/Offload/Bundle.h"
#include <algorithm>
#include <cstring>
#include <spirv/unified1/spirv.h>

namespace gpucc::hip {

static constexpr size_t HeaderWords = 5;

[[noreturn]] static void damaged(const char *Problem) {
  fail(hipErrorInvalidImage, damagedFormat("SPIR-V module", Problem));
}

template <typename T> static T valueOf(Result<T> R) {
  if (!R)
    fail(hipErrorInvalidImage, R.failure().Message);
  return std::move(*R);
}

static uint32_t wordAt(const void *Module, size_t Index) {
  uint32_t Word = 0;
  memcpy(&Word, static_cast<const char *>(Module) + 4 * Index, 4);
  return Word;
}

/// Looks at no byte after the first that differs.
static void requireSPIRV(const char *Bytes) {
  if (strncmp(Bytes, "\177ELF", 4) == 0)
    fail(hipErrorNoBinaryForGpu,
         "this is an ELF file, and an OpenCL device needs SPIR-V");
  if (strncmp(Bytes, "\x03\x02\x23\x07", 4) != 0)
    fail(hipErrorInvalidImage,
         "this is neither an offload bundle nor a SPIR-V module");
}

/// SPIR-V does not record its length. But gpucc leaves no function that is not
/// used, so a module ends with the last that an entry point or a call names.
/// Returns zero if that is not within \p Limit words.
static size_t wordsUpToLastFunction(const void *Module, size_t Limit) {
  std::set<uint32_t> Defined, Awaited;
  for (size_t At = HeaderWords; At < Limit;) {
    uint32_t First = wordAt(Module, At), Length = First >> SpvWordCountShift;
    if (!Length || Length > Limit - At)
      damaged("an instruction has a wrong length");
    auto Operand = [&](size_t I) {
      return I < Length ? wordAt(Module, At + I) : 0;
    };
    uint32_t Opcode = First & SpvOpCodeMask;
    if (Opcode == SpvOpEntryPoint) {
      Awaited.insert(Operand(2));
    } else if (Opcode == SpvOpFunctionCall && !Defined.count(Operand(3))) {
      Awaited.insert(Operand(3));
    } else if (Opcode == SpvOpFunction) {
      Defined.insert(Operand(2));
      Awaited.erase(Operand(2));
    } else if (Opcode == SpvOpFunctionEnd && Awaited.empty()) {
      return At + Length;
    } else if (Opcode == SpvOpString && Awaited.empty()) {
      // Entry points come before strings, so this module has only variables.
      if (Limit == SIZE_MAX)
        fail(hipErrorInvalidImage,
             "the size of a SPIR-V module without kernels cannot be told; "
             "load it from a file, or bundle it with --genco");
      return Limit;
    }
    At += Length;
  }
  return 0;
}

std::string_view imageAt(const void *Start) {
  if (std::string_view Bundle = offload::bundleAt(Start); !Bundle.empty())
    return Bundle;
  const char *Bytes = static_cast<const char *>(Start);
  requireSPIRV(Bytes);
  return {Bytes, 4 * wordsUpToLastFunction(Bytes, SIZE_MAX)};
}

static std::string_view spirvIn(std::string_view Bundle) {
  std::string Others;
  for (const offload::BundleEntry &E : valueOf(offload::readBundle(Bundle))) {
    if (E.isSPIRV())
      return E.Contents;
    size_t Dashes = E.Id.rfind("--");
    if (!E.isHost())
      Others += " " + E.Id.substr(Dashes == E.Id.npos ? 0 : Dashes + 2);
  }
  fail(hipErrorNoBinaryForGpu,
       (Others.empty() ? "the file has no device code"
                       : "the device code is only for" + Others) +
           ", and an OpenCL device needs SPIR-V; compile without "
           "--offload-arch");
}

namespace {

/// Joins strings of the form "<Prefix><number>/<count> <text>".
class Document {
public:
  explicit Document(std::string_view Prefix) : Prefix(Prefix) {}

  void offer(std::string_view String) {
    if (String.substr(0, Prefix.size()) != Prefix)
      return;
    String.remove_prefix(Prefix.size());
    std::string Number = std::to_string(++Pieces);
    size_t Space = String.find(' ');
    if (IsWhole || String.rfind(Number + "/", 0) != 0 || Space == String.npos)
      damaged("its strings are out of order");
    IsWhole = String.substr(0, Space) == Number + "/" + Number;
    Text += String.substr(Space + 1);
  }

  const std::string &text() const {
    if (!Pieces)
      fail(hipErrorInvalidImage,
           "gpucc did not compile this module from HIP, or it has been "
           "stripped of its strings");
    if (!IsWhole)
      damaged("one of its strings is missing");
    return Text;
  }

private:
  std::string_view Prefix;
  std::string Text;
  size_t Pieces = 0;
  bool IsWhole = false;
};

} // namespace

Image readImage(std::string_view Bytes) {
  if (offload::isBundle(Bytes))
    Bytes = spirvIn(Bytes);
  requireSPIRV(std::string(Bytes.substr(0, 4)).c_str());
  size_t Count = Bytes.size() / 4;
  Image I;
  I.Words.resize(Count);
  memcpy(I.Words.data(), Bytes.data(), 4 * Count);
  if (Bytes.size() % 4 || !wordsUpToLastFunction(I.Words.data(), Count))
    damaged("it is cut short");
  Document Interface("gpucc.interface "), Manifest(offload::ManifestPrefix);
  for (size_t At = HeaderWords, Length; At < Count; At += Length) {
    Length = I.Words[At] >> SpvWordCountShift;
    if (!Length || Length > Count - At)
      damaged("an instruction has a wrong length");
    uint32_t Opcode = I.Words[At] & SpvOpCodeMask;
    if (Opcode == SpvOpCapability && Length == 2)
      I.Capabilities.push_back(I.Words[At + 1]);
    if (Opcode == SpvOpString && Length > 2) {
      std::string_view String = Bytes.substr(4 * (At + 2), 4 * (Length - 2));
      String = String.substr(0, String.find('\0'));
      Interface.offer(String);
      Manifest.offer(String);
    }
  }
  I.Manifest = valueOf(offload::manifestFromJSON(Manifest.text()));
  I.Interface = valueOf(interfaceFromJSON(Interface.text()));
  return I;
}

std::string Image::missingFrom(const DeviceProfile &Device) const {
  static constexpr struct {
    SpvCapability Capability;
    const char *Extension, *Feature;
  } Optional[] = {
      {SpvCapabilityFloat64, "cl_khr_fp64", "double precision"},
      {SpvCapabilityFloat16, "cl_khr_fp16", "half precision"},
      {SpvCapabilityInt64, "__opencl_c_int64", "64-bit integers"},
      {SpvCapabilityInt64Atomics, "cl_khr_int64_base_atomics",
       "64-bit atomics"},
      {SpvCapabilityAtomicFloat32AddEXT, "cl_ext_float_atomics",
       "atomics on floats"},
      {SpvCapabilityAtomicFloat64AddEXT, "cl_ext_float_atomics",
       "atomics on doubles"},
  };
  std::string Missing;
  auto Add = [&](const std::string &Feature) {
    Missing += (Missing.empty() ? "" : ", ") + Feature;
  };
  if (unsigned Minor = Words[1] >> 8 & 0xff; Minor > Device.SPIRVMinor)
    Add("SPIR-V 1." + std::to_string(Minor));
  for (auto [Capability, Extension, Feature] : Optional)
    if (!Device.has(Extension) &&
        std::count(Capabilities.begin(), Capabilities.end(), Capability))
      Add(std::string(Feature) + " (" + Extension + ")");
  return Missing;
}

} // namespace gpucc::hip
