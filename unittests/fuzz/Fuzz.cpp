// libFuzzer's entry, for every parser of ours. GPUCC_FUZZ names one. Each also
// runs the code that trusts what the parser has accepted.

#include "Error.h"
#include "Image.h"
#include "gpucc/AMDGPU/CodeObject.h"
#include "gpucc/Builtins/Catalogue.h"
#include "gpucc/Driver/Options.h"
#include "gpucc/Interface/Reports.h"
#include "gpucc/Launcher/NumPy.h"
#include "gpucc/Launcher/Values.h"
#include "gpucc/Offload/Bundle.h"
#include "gpucc/Offload/Format.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/Views.h"
#include "gpucc/Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace gpucc;
using llvm::StringRef;

static void expect(bool Condition) {
  if (!Condition)
    abort();
}

static void fuzzSPIRV(StringRef Bytes) {
  using namespace spirv;
  std::optional<Module> M = expectedToOptional(read(Bytes));
  if (!M)
    return;
  expect(write(*M) == Bytes);
  consumeError(embeddedInterfaces(*M).takeError());

  ModuleIndex Index(*M);
  Index.symbols();
  for (const Instruction &I : M->Globals)
    if (I.result())
      I.type() ? constantText(Index, I.result()) : typeName(Index, I.result());
  for (const Function &F : M->Functions)
    for (const Block &B : F.Blocks)
      B.successors();
  entryPoints(Index);
  DiagnosticList Diags;
  reportMismatches(Index, analyze(Index), TargetEnvironment(environments()[0]),
                   Diags);
}

static void fuzzInterface(StringRef Text) {
  Result<KernelInterface> Read = interfaceFromJSON(Text);
  if (!Read)
    return;
  toText(*Read, {});
  toHeader(*Read);
  Result<KernelInterface> Again = interfaceFromJSON(toJSON(*Read, {}));
  expect(Again && toCompactJSON(*Again) == toCompactJSON(*Read));
  diff(*Read, *Again);
}

static void fuzzProfile(StringRef Text) {
  auto Read = profileFromJSON(Text);
  if (Read)
    spirv::TargetEnvironment().narrowTo(*Read);
}

static void fuzzManifest(StringRef Text) {
  if (auto Read = offload::manifestFromJSON(Text))
    expect(bool(offload::manifestFromJSON(toJSON(*Read))));
}

/// The runtime's reader, which takes a bundle apart too.
static void fuzzImage(StringRef Bytes) {
  for (bool IsShader : {false, true})
    try {
      hip::readImage(Bytes, {IsShader}).requireSupport({});
    } catch (const hip::Error &Refusal) {
      expect(Refusal.Code != hipSuccess);
    }
}

static void fuzzCodeObject(StringRef Bytes) {
  consumeError(amdgpu::readCodeObject({Bytes, "fuzz"}).takeError());
}

static void fuzzNumPy(StringRef Bytes) {
  if (auto Array = expectedToOptional(parseNumPy(Bytes));
      Array && Array->Fields.empty())
    expect(cantFail(parseNumPy(writeNumPy(*Array))).Bytes == Array->Bytes);
}

/// The text is tried as each type of the interface in GPUCC_FUZZ_TYPES.
static void fuzzValues(StringRef Text) {
  static const KernelInterface Interface = *interfaceFromJSON(
      cantFail(readText(getenv("GPUCC_FUZZ_TYPES")))->getBuffer());
  for (auto [Id, Type] : llvm::enumerate(Interface.Types))
    if (Type.Size && Type.isPlainData())
      if (auto Bytes = expectedToOptional(parseValues(Interface, Id, Text)))
        formatValues(Interface, Id, *Bytes);
}

/// A kernel may ask for a field of 2 GB, and gets it. So widths are kept small.
static void fuzzFormat(StringRef Bytes) {
  static const llvm::Regex Wide("[0-9]{6}");
  StringRef Format = Bytes.split('\0').first;
  std::string Record = Bytes.str();
  if (Format.contains('*'))
    for (size_t At = Format.size(); At < Record.size(); ++At)
      if (At % 8 == 2 || At % 8 == 3)
        Record[At] = '\0';
  if (!Wide.match(Format))
    offload::formatRecord(Record);
}

static void fuzzSymbol(StringRef Text) { findBuiltin(Text, Text.size() % 4); }

static void fuzzText(StringRef Bytes) {
  auto Text = llvm::MemoryBuffer::getMemBufferCopy(Bytes);
  consumeError(decodeText(Text));
}

static void fuzzFlags(StringRef Text) {
  // That flag would read whatever file the fuzzer spells.
  if (Text.contains("--device-profile") || Text.contains('\0'))
    return;
  std::vector<std::string> Flags;
  for (StringRef Flag : split(Text, '\n'))
    Flags.push_back(Flag.str());
  consumeError(parseOptions(Flags).takeError());
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const std::map<std::string, void (*)(StringRef)> Parsers = {
      {"spirv", fuzzSPIRV},     {"interface", fuzzInterface},
      {"profile", fuzzProfile}, {"manifest", fuzzManifest},
      {"image", fuzzImage},     {"code-object", fuzzCodeObject},
      {"numpy", fuzzNumPy},     {"values", fuzzValues},
      {"format", fuzzFormat},   {"symbol", fuzzSymbol},
      {"text", fuzzText},       {"flags", fuzzFlags}};
  static const auto Chosen = Parsers.at(StringRef(getenv("GPUCC_FUZZ")).str());
  Chosen({reinterpret_cast<const char *>(Data), Size});
  return 0;
}
