#include "Image.h"
#include "Error.h"
#include "gpucc/Interface/JSON.h"
#include <algorithm>
#include <cstring>
#include <spirv/unified1/spirv.h>

namespace gpucc::hip {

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
static void requireSPIRV(const char *Bytes, const CodeFormat &Wanted) {
  if (strncmp(Bytes, "\177ELF", 4) == 0)
    fail(hipErrorNoBinaryForGpu,
         "this is an ELF file, and " + Wanted.Explanation);
  if (strncmp(Bytes, "\x03\x02\x23\x07", 4) != 0)
    fail(hipErrorInvalidImage,
         "this is neither an offload bundle nor a SPIR-V module");
}

/// SPIR-V does not record its length. But gpucc leaves no function that is not
/// used, so a module ends with the last that an entry point or a call names.
/// Returns zero if that is not within \p Limit words.
static size_t wordsUpToLastFunction(const void *Module, size_t Limit) {
  std::set<uint32_t> Defined, Awaited;
  for (size_t At = words::HeaderWords; At < Limit;) {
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

std::string_view imageAt(const void *Start, const CodeFormat &Wanted) {
  if (std::string_view Bundle = offload::bundleAt(Start); !Bundle.empty())
    return Bundle;
  const char *Bytes = static_cast<const char *>(Start);
  requireSPIRV(Bytes, Wanted);
  return {Bytes, 4 * wordsUpToLastFunction(Bytes, SIZE_MAX)};
}

static std::string documentIn(const words::Module &M,
                              const DocumentKind &Kind) {
  std::vector<std::string> Documents = valueOf(embeddedDocuments(Kind, M));
  if (Documents.empty())
    fail(hipErrorInvalidImage,
         "gpucc did not compile this module from HIP, or it has been "
         "stripped of its strings");
  if (Documents.size() > 1)
    fail(hipErrorInvalidImage,
         "another linker has joined this module; link its parts with gpucc");
  return std::move(Documents[0]);
}

static bool isShader(const words::Module &M) {
  for (words::Instruction I :
       words::instructionsOf(M).value_or(std::vector<words::Instruction>()))
    if (I.opcode() == SpvOpMemoryModel)
      return I[2] == SpvMemoryModelGLSL450;
  return false;
}

/// All but the interface.
static Image readModule(std::string_view Bytes, const CodeFormat &Wanted) {
  requireSPIRV(std::string(Bytes.substr(0, 4)).c_str(), Wanted);
  Image I = {words::fromBytes(Bytes)};
  if (Bytes.size() % 4 ||
      !wordsUpToLastFunction(I.Words.data(), I.Words.size()))
    damaged("it is cut short");
  I.Manifest = valueOf(offload::manifestFromJSON(
      documentIn(I.Words, offload::ManifestDocument), I.Words));
  return I;
}

static std::string_view spirvIn(std::string_view Bundle,
                                const CodeFormat &Wanted) {
  std::string Others;
  std::string_view ForKernels;
  for (const offload::BundleEntry &E : valueOf(offload::readBundle(Bundle))) {
    if (Wanted.IsShader ? E.isShader() : E.isSPIRV())
      return E.Contents;
    size_t Dashes = E.Id.rfind("--");
    if (E.isSPIRV())
      ForKernels = E.Contents;
    if (!E.isHost() && !E.isForSubGroups())
      Others += E.isShader() ? " shaders"
                : E.isSPIRV()
                    ? " spirv64"
                    : " " + E.Id.substr(Dashes == E.Id.npos ? 0 : Dashes + 2);
  }
  if (!ForKernels.empty())
    if (std::string Why = readModule(ForKernels, Wanted).Manifest.WhyNoShader;
        !Why.empty())
      fail(hipErrorNoBinaryForGpu,
           Wanted.Explanation + ", and gpucc could make none: " + Why);
  fail(hipErrorNoBinaryForGpu,
       (Others.empty() ? "the file has no device code"
                       : "the device code is only for" + Others) +
           ", and " + Wanted.Explanation + "; compile without --offload-arch");
}

Image readImage(std::string_view Bytes, const CodeFormat &Wanted) {
  Image I = readModule(
      offload::isBundle(Bytes) ? spirvIn(Bytes, Wanted) : Bytes, Wanted);
  if (isShader(I.Words) != Wanted.IsShader)
    fail(hipErrorNoBinaryForGpu,
         std::string(Wanted.IsShader ? "this module is no shader"
                                     : "this module is a shader") +
             ", and " + Wanted.Explanation +
             "; compile with --genco, or choose a device with GPUCC_DEVICE");
  I.Interface =
      valueOf(interfaceFromJSON(documentIn(I.Words, InterfaceDocument)));
  if (!Wanted.IsShader && offload::isBundle(Bytes))
    for (const offload::BundleEntry &E : valueOf(offload::readBundle(Bytes)))
      if (E.isForSubGroups() && !offload::isBundle(E.Contents))
        I.ForSubGroups = std::make_shared<Image>(readImage(E.Contents, Wanted));
  return I;
}

std::optional<Image> readNeeds(std::string_view Bundle,
                               const CodeFormat &Wanted) {
  if (Bundle.empty())
    return std::nullopt;
  for (const offload::BundleEntry &E : valueOf(offload::readBundle(Bundle)))
    if (!E.isHost())
      return readModule(spirvIn(Bundle, Wanted), Wanted);
  return std::nullopt;
}

bool lacksEntry(std::string_view Bundle, const CodeFormat &Wanted) {
  Result<std::vector<offload::BundleEntry>> Entries =
      offload::readBundle(Bundle);
  if (!Entries)
    return false;
  bool HasCode = false;
  for (const offload::BundleEntry &E : *Entries) {
    if (Wanted.IsShader ? E.isShader() : E.isSPIRV())
      return false;
    HasCode |= !E.isHost();
  }
  return HasCode;
}

void Image::requireSupport(const DeviceProfile &Device) const {
  std::string Missing;
  auto Add = [&](const std::string &Feature) {
    Missing += (Missing.empty() ? "" : ", ") + Feature;
  };
  if (unsigned Minor = Words[words::VersionWord] >> 8 & 0xff;
      Minor > Device.SPIRVMinor)
    Add("SPIR-V 1." + std::to_string(Minor));
  for (const offload::Requirement &R : Manifest.Requirements)
    if (std::none_of(R.Features.begin(), R.Features.end(),
                     [&](const std::string &One) { return Device.has(One); }))
      Add(R.What + " (" + R.Features[0] + ")");
  if (!Missing.empty())
    fail(hipErrorNoBinaryForGpu, "the device code needs " + Missing +
                                     ", which '" + Device.Name + "' lacks");
}

} // namespace gpucc::hip
