// Turns a command line into jobs, runs them and writes their outputs.

#include "Offload.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Installation.h"
#include "gpucc/Support/LLD.h"
#include "gpucc/Support/Transcript.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {

static TargetID chooseTarget(const Options &Opts, ArrayRef<Input> Inputs) {
  if (Opts.ExplicitTarget)
    return *Opts.ExplicitTarget;
  for (const Input &In : Inputs)
    if (std::optional<TargetID> Own = targetOf(In); Own && Own->isComplete())
      return *Own;
  return TargetID::defaultFor(Opts);
}

static std::string defaultOutput(const Options &Opts, ArrayRef<Input> Inputs,
                                 const TargetID &To) {
  const Input &First = Inputs.front();
  if (Opts.Goal == Stage::FrontEnd ||
      (Opts.Goal == Stage::Assembly && First.Path == "-"))
    return Opts.Goal == Stage::FrontEnd ? "" : "-";
  StringRef Extension = To.moduleExtension();
  if (Opts.Goal == Stage::Assembly)
    Extension = Opts.EmitLLVM ? ".ll" : ".s";
  else if (Opts.EmitLLVM)
    Extension = ".bc";
  else if (Opts.Goal == Stage::Object)
    Extension = ".o";
  else if (Opts.Bundle.value_or(Opts.OffloadTargets.size() > 1))
    Extension = ".co";
  return ((Inputs.size() == 1 ? First.stem() : "a") + Extension).str();
}

static Error applyLLVMFlags(const Options &Opts) {
  if (Opts.LLVMFlags.empty())
    return Error::success();
  SmallVector<const char *> Arguments = {"-mllvm"};
  for (const std::string &Flag : Opts.LLVMFlags)
    Arguments.push_back(Flag.c_str());
  std::string Problem;
  raw_string_ostream OS(Problem);
  if (cl::ParseCommandLineOptions(static_cast<int>(Arguments.size()),
                                  Arguments.data(), "", &OS))
    return Error::success();
  return createStringError(Problem.empty() ? "a flag of -mllvm is wrong"
                                           : StringRef(Problem).rtrim());
}

/// The first target's code, of a program or a bundle.
static Expected<Product> unbundle(const Options &Opts, const Input &In) {
  Expected<std::vector<DeviceCode>> All = deviceCodeIn(In);
  if (!All)
    return All.takeError();
  erase_if(*All, [&](const DeviceCode &Code) {
    return Opts.ExplicitTarget && Code.For != *Opts.ExplicitTarget;
  });
  if (All->empty() || Opts.Goal != Stage::Interface)
    return createStringError("'" + In.Path +
                             "' holds no device code to work on");
  const TargetID &First = All->front().For;
  std::vector<StringRef> Modules;
  for (const DeviceCode &Code : *All)
    if (Code.For == First)
      Modules.push_back(Code.Bytes);
  return DeviceTarget::create(First, Opts)->describe(Modules);
}

std::optional<Product> buildInMemory(const Options &Opts,
                                     ArrayRef<Input> Inputs) {
  if (Inputs.size() == 1 &&
      is_contained({InputKind::Bundle, InputKind::HostBinary}, Inputs[0].Kind))
    return reported(unbundle(Opts, Inputs[0]));
  TargetID To = chooseTarget(Opts, Inputs);
  Job J(Opts, DeviceTarget::create(To, Opts), Inputs,
        defaultOutput(Opts, Inputs, To));
  J.ReturnsInterface = true;
  if (!succeeded(applyLLVMFlags(Opts)) || !J.prepare())
    return std::nullopt;
  if (!J.Invocations.front().endsInFrontEnd())
    return J.run();
  succeeded(createStringError("these flags leave no module to work on"));
  return std::nullopt;
}

Error checkOutput(const Options &Opts, StringRef Output) {
  for (const InputName &In : Opts.Inputs)
    if (Error E = protectInput(In.Path))
      return E;
  return claimOutput(Output, "the output");
}

static Error claimMainOutput(const Options &Opts, ArrayRef<Input> Inputs,
                             StringRef Output) {
  if (Opts.WritesNoOutput)
    return Error::success();
  return claimOutput(Output, Inputs.size() == 1
                                 ? "the output of '" + Inputs[0].Path + "'"
                                 : "the output");
}

/// With -c, -S or -E, before any of the files is compiled.
static Error claimSeparateOutputs(const Options &Opts, ArrayRef<Input> Inputs) {
  StringRef Flag = Opts.Output.empty() ? StringRef(Opts.NamingFlag) : "-o";
  if (!Flag.empty())
    return createStringError(
        Flag + " cannot name the outputs of several files with -c, -S or -E");
  Error All = Error::success();
  for (const Input &In : Inputs)
    All = joinErrors(std::move(All),
                     claimMainOutput(Opts, In, defaultOutput(Opts, In, {})));
  return All;
}

/// Whether the inputs have a host's side, or several devices. Otherwise they
/// make one module of device code.
static bool isOffloaded(const Options &Opts, ArrayRef<Input> Inputs) {
  if (any_of(Inputs, [](const Input &In) { return In.isForHost(); }))
    return true;
  if (none_of(Inputs, [](const Input &In) { return In.isHIP(); }))
    return false;
  if (Opts.HostOnly || Opts.OffloadTargets.size() > 1 ||
      Opts.Bundle.value_or(false))
    return true;
  if (Opts.DeviceOnly ||
      TargetID::isModuleExtension(sys::path::extension(Opts.Output)))
    return false;
  // Without headers, a source may lack what the host needs to launch a kernel.
  return !Opts.NoGPUHeaders || (Opts.Goal != Stage::Assembly && !Opts.EmitLLVM);
}

static std::optional<Product>
compileModule(const Options &Opts, ArrayRef<Input> Inputs, const TargetID &To,
              StringRef Output, std::vector<File> &SideFiles) {
  if (Opts.OffloadTargets.size() > 1) {
    succeeded(createStringError(
        "an output is for one architecture, but there are " +
        join(map_range(Opts.OffloadTargets, std::mem_fn(&TargetID::name)),
             ", ")));
    return std::nullopt;
  }
  Job J(Opts, DeviceTarget::create(To, Opts), Inputs, Output);
  J.ForRuntime = !Opts.NoGPUHeaders && Inputs.front().isHIP();
  if (!J.prepare())
    return std::nullopt;
  if (Opts.DryRun)
    return Product();
  std::optional<Product> Result = J.run();
  if (Result)
    SideFiles = J.sideFiles(Result->Read);
  return Result;
}

std::vector<size_t> sizesOf(ArrayRef<Input> Inputs) {
  std::vector<size_t> Sizes;
  for (const Input &In : Inputs)
    Sizes.push_back(In.Contents->getBufferSize());
  return Sizes;
}

/// Makes one output.
static bool build(const Options &Opts, ArrayRef<Input> Inputs,
                  Workers &Threads) {
  bool IsOffloaded = isOffloaded(Opts, Inputs);
  if (IsOffloaded && Opts.Goal == Stage::Module && !Opts.DeviceOnly &&
      !Opts.EmitLLVM)
    return buildProgram(Opts, Inputs, Threads);
  if (IsOffloaded && (Inputs.size() > 1 || Inputs[0].Kind != InputKind::Source))
    return succeeded(createStringError(
        "'" + Inputs.back().Path +
        "' can only be linked, and these flags link no program"));

  TargetID To = chooseTarget(Opts, Inputs);
  std::string Output =
      Opts.Output.empty() ? defaultOutput(Opts, Inputs, To) : Opts.Output;
  if (!succeeded(claimMainOutput(Opts, Inputs, Output)))
    return false;
  std::vector<File> Files;
  std::optional<Product> Result =
      IsOffloaded ? compileOffloaded(Opts, Inputs[0], Output, Threads, Files)
                  : compileModule(Opts, Inputs, To, Output, Files);
  if (!Result || Opts.DryRun)
    return Result.has_value();
  // The output comes last, so that it is never newer than a failed job.
  if (!Opts.WritesNoOutput)
    Files.push_back({Output.empty() ? "-" : Output, std::move(Result->Bytes)});
  return writeFiles(Files);
}

bool runDriver(const Options &Opts) {
  if (Opts.Help || Opts.Version)
    return succeeded(
        writeFile("-", Opts.Help ? helpText().str() : versionText()));
  if (Opts.Verbose || Opts.DryRun)
    // CMake looks for its package for HIP in this folder.
    messages() << versionText()
               << "Found HIP installation: " << installedPath(ROCmFolder)
               << '\n';
  if (Opts.HasQuestion)
    return answerQuestion(Opts);
  if (is_contained(Opts.LinkerFlags, "--version") && Opts.Goal == Stage::Module)
    return showLinkerVersion(Opts);
  if (Opts.Inputs.empty())
    return Opts.Verbose ||
           succeeded(createStringError("no input files; see gpucc --help"));

  std::vector<Input> Inputs;
  bool Good = succeeded(applyLLVMFlags(Opts));
  for (const InputName &Name : Opts.Inputs)
    Good &= succeeded(Input::read(Name).moveInto(Inputs.emplace_back()));
  if (!Good)
    return false;

  // Standard output has to be written in order, and so has what Clang prints
  // for -v.
  bool SharesOutput =
      Opts.Verbose || (Opts.Goal == Stage::FrontEnd && Inputs.size() > 1);
  Workers Threads(SharesOutput || !Opts.LLVMFlags.empty() ? 1 : Opts.Threads);
  if (Opts.Goal == Stage::Module)
    return succeeded(claimLinkerOutputs(Opts.LinkerFlags)) &&
           build(Opts, Inputs, Threads);
  if (Inputs.size() > 1 && !succeeded(claimSeparateOutputs(Opts, Inputs)))
    return false;
  return Threads.runFiles(sizesOf(Inputs), [&](size_t I) {
    return build(Opts, Inputs[I], Threads);
  });
}

} // namespace gpucc
