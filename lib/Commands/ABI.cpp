// gpucc abi: shows or compares kernel interfaces.

#include "Common.h"
#include "gpucc/Interface/Reports.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Text.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {

static constexpr StringLiteral Help =
    R"(USAGE: gpucc abi FILE [compile flags] [--format=text|json|header] [-o OUTPUT]
       gpucc abi --diff OLD NEW [compile flags]

Shows how each kernel and function gets its arguments. A FILE is a source, an output of gpucc,
or JSON that this command has saved.

  --format=text     tables, and drawings of the structs (the default)
  --format=json     the same, for scripts
  --format=header   a C and C++ header that declares the argument types for a host, and for
                    a shader its bindings, constants and features
  --diff            list the changes; the status is 1 if one breaks an existing host
)";

static std::optional<Described> compile(Options Opts, const Input &In) {
  Opts.Goal = Stage::Interface;
  Opts.EmitLLVM = false;
  std::optional<Product> Built = buildInMemory(Opts, In);
  if (!Built)
    return std::nullopt;
  if (!Built->Interface) {
    succeeded(noInterface(In.displayName()));
    return std::nullopt;
  }
  // Only the output shows a kernel's use of registers, or a shader's needs.
  if (Built->Bytes.empty())
    return Described{std::move(*Built->Interface)};
  Input Object = {
      In.Path, Built->Interface->IsVulkan ? InputKind::SPIRV : InputKind::ELF,
      "", MemoryBuffer::getMemBuffer(Built->Bytes)};
  return reported(describeBinary(Object));
}

/// Returns nothing after printing an error.
static std::optional<Described> describe(const Options &Opts,
                                         const InputName &Name) {
  std::optional<std::unique_ptr<MemoryBuffer>> Contents =
      reported(readFile(Name.Path));
  if (!Contents)
    return std::nullopt;
  bool IsJSON = sys::path::extension(Name.Path).equals_insensitive(".json");
  // What is not text may be a binary.
  if (Error E = decodeText(*Contents); !IsJSON)
    consumeError(std::move(E));
  else if (!succeeded(std::move(E)))
    return std::nullopt;
  StringRef Text = (*Contents)->getBuffer();
  if (IsJSON || Text.ltrim().starts_with("{")) {
    Expected<KernelInterface> Saved = expected(interfaceFromJSON(Text));
    if (Saved)
      return Described{std::move(*Saved)};
    succeeded(inFile(Name.Path, Saved.takeError()));
    return std::nullopt;
  }
  std::optional<Input> In =
      reported(Input::classify(Name, std::move(*Contents)));
  if (!In)
    return std::nullopt;
  if (In->Kind == InputKind::SPIRV || In->Kind == InputKind::ELF)
    return reported(describeBinary(*In));
  return compile(Opts, *In);
}

static bool compare(const Described &Old, const Described &New,
                    StringRef Output) {
  std::vector<Change> Changes = diff(Old.Interface, New.Interface);
  std::string Text = Changes.empty() ? "no changes\n" : "";
  for (const Change &C : Changes)
    Text +=
        (C.BreaksHosts ? "breaking: " : "compatible: ") + C.Description + "\n";
  return succeeded(writeFile(Output, Text)) &&
         none_of(Changes, [](const Change &C) { return C.BreaksHosts; });
}

bool runABI(ArrayRef<std::string> Arguments) {
  CommandLine Line(Arguments);
  if (Line.wantsHelp())
    return succeeded(writeFile("-", Help));
  bool IsDiff = Line.takeFlag("--diff");
  std::string Format = IsDiff ? Line.takeFormat({"text"})
                              : Line.takeFormat({"text", "json", "header"});
  std::optional<Options> Opts = reported(Line.finish());
  if (!Opts)
    return false;
  if (Opts->Inputs.size() != (IsDiff ? 2 : 1))
    return succeeded(createStringError(
        IsDiff ? "gpucc abi --diff takes two files, OLD and NEW"
               : "gpucc abi takes one file; see gpucc abi --help"));
  if (!succeeded(checkOutput(*Opts, Opts->Output)))
    return false;

  std::vector<Described> Files;
  for (const InputName &Name : Opts->Inputs) {
    std::optional<Described> File = describe(*Opts, Name);
    if (!File)
      return false;
    Files.push_back(std::move(*File));
  }
  StringRef Output = Opts->Output.empty() ? "-" : StringRef(Opts->Output);
  if (IsDiff)
    return compare(Files[0], Files[1], Output);
  const auto &[Interface, Resources, Needs] = Files[0];
  return succeeded(
      writeFile(Output, Format == "json"   ? toJSON(Interface, Resources)
                        : Format == "text" ? toText(Interface, Resources)
                        : Needs            ? toHeader(Interface, *Needs)
                                           : toHeader(Interface)));
}

} // namespace gpucc
