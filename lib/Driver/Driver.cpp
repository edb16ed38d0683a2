// Turns a command line into jobs, runs them and writes their outputs.

#include "Job.h"
#include "gpucc/Config.h"
#include "gpucc/Support/Files.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace gpucc {

static Target chooseTarget(const Options &Opts, ArrayRef<Input> Inputs) {
  if (Opts.ExplicitTarget)
    return *Opts.ExplicitTarget;
  for (const Input &In : Inputs)
    if (std::optional<Target> Own = targetOf(In);
        Own && Own->isAMDGPU() != Own->Processor.empty())
      return *Own;
  // 64-bit addresses need 64-bit integers, which an embedded device may lack.
  const spirv::TargetEnvironment &Environment = Opts.Environment;
  bool Is32Bit = Environment.profile()
                     ? Environment.profile()->AddressBits == 32
                     : Environment.base().IsEmbedded;
  if (Environment.isVulkan())
    Is32Bit = !Environment.allows(spirv::Capability::Int64);
  return {Is32Bit ? Architecture::SPIRV32 : Architecture::SPIRV64};
}

static std::string defaultOutput(const Job &J) {
  const Options &Opts = J.Opts;
  const Input &First = J.Inputs.front();
  if (Opts.Goal == Stage::FrontEnd ||
      (Opts.Goal == Stage::Assembly && First.Path == "-"))
    return Opts.Goal == Stage::FrontEnd ? "" : "-";
  StringRef Extension = J.To.isAMDGPU() ? ".hsaco" : ".spv";
  if (Opts.Goal == Stage::Assembly)
    Extension = Opts.EmitLLVM ? ".ll" : ".s";
  else if (Opts.EmitLLVM)
    Extension = ".bc";
  else if (Opts.Goal == Stage::Object)
    Extension = ".o";
  return ((J.Inputs.size() == 1 ? First.stem() : "a") + Extension).str();
}

static Error checkInput(const Job &J, const Input &In) {
  if (J.Opts.Goal == Stage::FrontEnd && In.Kind != InputKind::Source)
    return createStringError(
        "'" + In.Path +
        "' is not a source, so it cannot be preprocessed or parsed");
  if (In.isHIP() && !J.Opts.NoGPUHeaders)
    return createStringError(
        "gpucc has no HIP headers or host compile; pass -nogpuinc to "
        "compile the device code of '" +
        In.Path + "'");
  return Error::success();
}

static void showSteps(const Job &J) {
  auto Show = [](StringRef Step, ArrayRef<std::string> Arguments) {
    errs() << " (" << Step << ")";
    for (const std::string &Argument : Arguments)
      sys::printArg(errs() << ' ', Argument, /*Quote=*/true);
    errs() << '\n';
  };
  for (auto [In, How] : zip(J.Inputs, J.Invocations))
    if (In.Kind == InputKind::Source)
      Show("Clang, in process", How.Arguments);
  if (J.writesSPIRV()) {
    if (!J.isVulkan())
      Show("translator", J.Translator->command(spirv::version(1, 0)));
    Show("validator, in process", {J.Opts.Environment.name(), "-o", J.Output});
  } else if (J.To.isAMDGPU() && J.Opts.Goal != Stage::FrontEnd &&
             !J.Opts.EmitLLVM) {
    Show(J.Opts.Goal == Stage::Module ? "AMDGPU back end and lld, in process"
                                      : "AMDGPU back end, in process",
         {J.To.Processor, "-o", J.Output});
  }
}

/// Gets a job ready to run. The translator starts first, and loads while Clang
/// works.
static bool prepare(Job &J) {
  for (const Input &In : J.Inputs)
    if (!succeeded(checkInput(J, In)))
      return false;
  if (!J.To.isAMDGPU()) {
    std::vector<std::string> Extensions =
        J.Opts.Environment.translatorExtensions();
    if (!J.isWholeProgram() &&
        J.Opts.Environment.allowsExtension("SPV_KHR_linkonce_odr"))
      Extensions.emplace_back("SPV_KHR_linkonce_odr");
    J.Translator = std::make_unique<spirv::Translator>(
        sys::Process::GetEnv("GPUCC_TRANSLATOR").value_or(config::Translator),
        Extensions);
  }
  if (J.writesSPIRV() && !J.isVulkan() && !J.Opts.DryRun &&
      !succeeded(J.Translator->warmUp()))
    return false;
  for (const Input &In : J.Inputs) {
    std::optional<Invocation> How = createInvocation(J, In);
    if (!How)
      return false;
    J.Invocations.push_back(std::move(*How));
  }
  if (J.Opts.Verbose || J.Opts.DryRun)
    showSteps(J);
  return true;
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

std::optional<Product> buildInMemory(const Options &Opts,
                                     ArrayRef<Input> Inputs) {
  Job J = {Opts, chooseTarget(Opts, Inputs), Inputs};
  J.Output = defaultOutput(J);
  std::vector<File> Unwanted;
  if (!succeeded(applyLLVMFlags(Opts)) || !prepare(J))
    return std::nullopt;
  if (!J.Invocations.front().endsInFrontEnd())
    return runJob(J, Unwanted);
  succeeded(createStringError("these flags leave no module to work on"));
  return std::nullopt;
}

Error checkOutput(const Options &Opts, StringRef Output) {
  for (const InputName &In : Opts.Inputs)
    if (sys::fs::is_regular_file(In.Path) &&
        sys::fs::equivalent(In.Path, Output))
      return createStringError("the output would replace the input '" +
                               In.Path + "'; name another with -o");
  return Error::success();
}

static bool runAndWrite(const Options &Opts, ArrayRef<Input> Inputs) {
  Job J = {Opts, chooseTarget(Opts, Inputs), Inputs, Opts.Output};
  if (J.Output.empty())
    J.Output = defaultOutput(J);
  if (!succeeded(checkOutput(Opts, J.Output)) || !prepare(J))
    return false;
  if (Opts.DryRun)
    return true;
  if (J.Invocations.front().endsInFrontEnd())
    return runFrontEndOnly(J);

  std::vector<File> Files;
  std::optional<Product> Result = runJob(J, Files);
  if (!Result)
    return false;
  // The output comes last, so that it is never newer than a failed job.
  Files.push_back({J.Output, std::move(Result->Bytes)});
  return all_of(Files, [](const File &F) {
    return succeeded(writeFile(F.Path, F.Contents));
  });
}

bool runDriver(const Options &Opts) {
  if (Opts.Help || Opts.Version)
    return succeeded(
        writeFile("-", Opts.Help ? helpText().str() : versionText()));
  if (Opts.Verbose || Opts.DryRun)
    errs() << versionText();
  if (Opts.Inputs.empty())
    return Opts.Verbose ||
           succeeded(createStringError("no input files; see gpucc --help"));

  std::vector<Input> Inputs;
  bool Good = succeeded(applyLLVMFlags(Opts));
  for (const InputName &Name : Opts.Inputs) {
    Good &= succeeded(Input::read(Name).moveInto(Inputs.emplace_back()));
    if (Inputs.back().isHIP() && Opts.NoGPUHeaders && !Opts.DeviceOnly &&
        Opts.Goal == Stage::Module)
      WithColor::note(errs(), "gpucc")
          << "only the device code of '" << Name.Path
          << "' is compiled; --cuda-device-only says so\n";
  }
  if (!Good)
    return false;

  if (Opts.Goal == Stage::Module)
    return runAndWrite(Opts, Inputs);
  if (Inputs.size() > 1 && !Opts.Output.empty())
    return succeeded(createStringError(
        "-o cannot name the outputs of several files with -c, -S or -E"));
  for (const Input &In : Inputs)
    Good &= runAndWrite(Opts, In);
  return Good;
}

} // namespace gpucc
