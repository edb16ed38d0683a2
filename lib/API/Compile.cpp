#include "gpucc/API/Compile.h"
#include "gpucc/Driver/Driver.h"
#include "gpucc/Support/Contained.h"
#include "gpucc/Support/Transcript.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace gpucc::api {

static Error checkFlags(const Options &Opts, ArrayRef<std::string> Flags) {
  if (Opts.Inputs.size() != 1 || !Opts.Output.empty())
    return createStringError("the flags cannot name an input or an output");
  if (!Opts.LLVMFlags.empty() || usesPlugins(Flags))
    return createStringError(
        "-mllvm and plugins would change every compile in this process");
  if (Opts.Help || Opts.Version || Opts.DryRun)
    return createStringError("these flags leave nothing to compile");
  if (Opts.OffloadTargets.size() > 1)
    return createStringError("a module is for one architecture");
  return Error::success();
}

static std::optional<Product>
build(StringRef Source, std::vector<std::string> Flags, StringRef Name) {
  // The log is read back, so it has to be in the plain form.
  append_range(Flags,
               std::vector<std::string>{
                   "-fno-color-diagnostics", "-fdiagnostics-format=clang",
                   "-fmessage-length=0", "-fshow-column", "--", Name.str()});
  std::optional<Options> Opts = reported(parseOptions(Flags));
  if (!Opts || !succeeded(checkFlags(*Opts, Flags)))
    return std::nullopt;
  std::optional<Input> In = reported(Input::classify(
      Opts->Inputs.front(), MemoryBuffer::getMemBufferCopy(Source, Name)));
  return In ? buildInMemory(*Opts, *In) : std::nullopt;
}

/// The log is the one place that the messages of all the steps pass through.
static std::vector<Diagnostic> diagnosticsIn(StringRef Log) {
  static constexpr std::pair<StringLiteral, Diagnostic::Severity> Levels[] = {
      {"note", Diagnostic::Note},
      {"remark", Diagnostic::Remark},
      {"warning", Diagnostic::Warning},
      {"error", Diagnostic::Error},
      {"fatal error", Diagnostic::Error}};
  Regex Excerpt("^ *[0-9]* \\| "), Place("^(.*):([0-9]+):([0-9]+)$");
  std::vector<Diagnostic> All;
  for (StringRef Line : split(Log, '\n')) {
    if (Excerpt.match(Line))
      continue;
    for (StringRef Rest = Line; !Rest.empty();) {
      StringRef Before = Line.drop_back(Rest.size()).rtrim(": "), Word;
      std::tie(Word, Rest) = Rest.split(": ");
      const auto *Level =
          find_if(Levels, [&](auto &Each) { return Each.first == Word; });
      if (Level == std::end(Levels))
        continue;
      Diagnostic &D = All.emplace_back();
      D.Level = Level->second;
      D.Message = Rest;
      if (SmallVector<StringRef> Parts; Place.match(Before, &Parts)) {
        D.File = Parts[1];
        to_integer(Parts[2], D.Line, 10);
        to_integer(Parts[3], D.Column, 10);
      }
      break;
    }
  }
  return All;
}

Compilation compile(std::string_view Source,
                    const std::vector<std::string> &Flags,
                    const std::string &Name) {
  Transcript Log;
  std::optional<Product> Built;
  std::string Crash = runContained(
      [&] { Built = Log.record([&] { return build(Source, Flags, Name); }); });

  Compilation Result;
  Result.Log = Log.text() + Crash;
  Result.Diagnostics = diagnosticsIn(Result.Log);
  Result.Succeeded = Built && Crash.empty();
  if (Result) {
    Result.Module = std::move(Built->Bytes);
    Result.Interface = std::move(Built->Interface).value_or(KernelInterface());
  }
  return Result;
}

} // namespace gpucc::api
