#include "gpucc/API/Compile.h"
#include "gpucc/Driver/Driver.h"
#include "gpucc/Support/Contained.h"
#include "gpucc/Support/Transcript.h"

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
  // The log is plain text, wherever the caller's standard error goes.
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

static Diagnostic publish(const gpucc::Diagnostic &D) {
  Diagnostic::Severity Level =
      D.Level == Severity::Note      ? Diagnostic::Note
      : D.Level == Severity::Remark  ? Diagnostic::Remark
      : D.Level == Severity::Warning ? Diagnostic::Warning
                                     : Diagnostic::Error;
  return {Level, D.Place.File, D.Place.Line, D.Place.Column, D.Message};
}

Compilation compile(std::string_view Source,
                    const std::vector<std::string> &Flags,
                    const std::string &Name) {
  Transcript Log;
  std::optional<Product> Built;
  bool Finished =
      runContained(Log, [&] { Built = build(Source, Flags, Name); });

  Compilation Result;
  Result.Log = Log.text();
  for (const gpucc::Diagnostic &D : Log.diagnostics())
    Result.Diagnostics.push_back(publish(D));
  Result.Succeeded = Built && Finished;
  if (Result) {
    Result.Module = std::move(Built->Bytes);
    Result.Interface = std::move(Built->Interface).value_or(KernelInterface());
  }
  return Result;
}

} // namespace gpucc::api
