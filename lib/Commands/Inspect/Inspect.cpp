// gpucc inspect: shows any compiler's SPIR-V module, and checks it against a
// target.

#include "../Common.h"
#include "Summary.h"
#include "gpucc/Offload/Bundle.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Files.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gpucc {

static constexpr StringLiteral Help =
    R"(USAGE: gpucc inspect FILE.spv [--target-env=ENV] [--device-profile=FILE] [--format=text|json]

Shows a module's kernels, specialisation constants, imports and exports, what it requires and
why, and the environments that accept it. The status is 1 if the module is invalid, or does not
suit the target that is named. --spirv-ext= and --spirv-capability= change that target.
)";

static Error inspect(const Options &Opts, StringRef Format) {
  auto File = readFile(Opts.Inputs[0].Path);
  if (!File)
    return File.takeError();
  StringRef Name = Opts.Inputs[0].Path;
  if (StringRef Bytes = (*File)->getBuffer();
      Bytes.starts_with(ELF::ElfMagic) || offload::isBundle(Bytes))
    return createStringError(
        "'" + Name +
        "' is a code object, a bundle or a program, and gpucc inspect "
        "reads SPIR-V; gpucc abi " +
        Name + " shows its kernels and their resources");
  Expected<spirv::Module> M = spirv::read((*File)->getBuffer());
  if (Error E = M ? checkValid(*M) : M.takeError())
    return inFile(Name, std::move(E));

  // Without a readable interface there is still a module to show.
  std::optional<KernelInterface> Interface;
  if (auto Documents = expectedToOptional(spirv::embeddedInterfaces(*M)))
    consumeError(joinInterfaces(*Documents).moveInto(Interface));
  spirv::ModuleIndex Index(*M);
  spirv::Requirements Needs = spirv::analyze(Index);
  json::Value Document =
      summarize(Index, Needs, Interface ? &*Interface : nullptr);
  if (Error E =
          writeFile(Opts.Output.empty() ? "-" : Opts.Output,
                    Format == "json" ? formatv("{0:2}\n", Document).str()
                                     : summaryText(*Document.getAsObject())))
    return E;
  if (!Opts.NamesEnvironment)
    return Error::success();

  DiagnosticList Diags;
  reportMismatches(Index, Needs, Opts.Environment, Diags);
  Error Faults = Error::success();
  for (const Diagnostic &D : Diags.all())
    Faults = joinErrors(
        std::move(Faults),
        inFile(Name,
               createStringError(D.Place ? D.Place.File + ":" +
                                               std::to_string(D.Place.Line) +
                                               ": " + D.Message
                                         : D.Message)));
  if (Faults)
    return Faults;
  Error E = checkValid(*M, Opts.Environment.validator(M->SPIRVVersion));
  return E ? inFile(Name, std::move(E)) : Error::success();
}

bool runInspect(ArrayRef<std::string> Arguments) {
  CommandLine Line(Arguments);
  if (Line.wantsHelp())
    return succeeded(writeFile("-", Help));
  std::string Format = Line.takeFormat({"text", "json"});
  std::optional<Options> Opts = reported(Line.finish());
  if (!Opts)
    return false;
  // The parser adds the default optimisation level.
  if (Opts->ClangFlags != std::vector<std::string>{"-O2"})
    return succeeded(
        createStringError("unknown argument: '" + Opts->ClangFlags[0] + "'"));
  if (Opts->Inputs.size() != 1)
    return succeeded(createStringError(
        "gpucc inspect takes one file; see gpucc inspect --help"));
  setCrashActivity("inspecting the module");
  return succeeded(checkOutput(*Opts, Opts->Output)) &&
         succeeded(inspect(*Opts, Format));
}

} // namespace gpucc
