// Gets a job ready to run, and shows its steps for -v.

#include "Job.h"
#include "gpucc/Support/Transcript.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace gpucc {

void showStep(StringRef Step, ArrayRef<std::string> Arguments) {
  messages() << " (" << Step << ")";
  for (const std::string &Argument : Arguments)
    sys::printArg(messages() << ' ', Argument, /*Quote=*/true);
  messages() << '\n';
}

static void showSteps(const Job &J) {
  for (auto [In, How] : zip(J.Inputs, J.Invocations))
    if (In.Kind == InputKind::Source)
      showStep("Clang, in process", How.Arguments);
  if (J.writesSPIRV()) {
    if (!J.isVulkan())
      showStep("translator", J.Translator->command(spirv::version(1, 0)));
    showStep("validator, in process",
             {J.Opts.Environment.name(), "-o", J.Output});
  } else if (J.To.isAMDGPU() && J.Opts.Goal != Stage::FrontEnd &&
             !J.Opts.EmitLLVM && !J.IsHost && !J.stopsAtIR()) {
    showStep(J.Opts.Goal == Stage::Module
                 ? "AMDGPU back end and lld, in process"
                 : "AMDGPU back end, in process",
             {J.To.Processor, "-o", J.Output});
  }
}

static Error checkInput(const Job &J, const Input &In) {
  if (J.Opts.Goal == Stage::FrontEnd && In.Kind != InputKind::Source)
    return createStringError(
        "'" + In.Path +
        "' is not a source, so it cannot be preprocessed or parsed");
  if (!J.IsHost && (In.isForHost() || In.Kind == InputKind::Bundle))
    return createStringError("'" + In.Path +
                             "' is for a HIP program, and cannot go into a "
                             "module of device code");
  if (J.Opts.NamesHost && !J.IsHost && !In.isHIP())
    return createStringError(
        "the target '" + J.Opts.HostTriple + "' is a host, and '" + In.Path +
        "' is not HIP; choose spirv64, spirv32 or amdgcn-amd-amdhsa");
  if (In.isHIP() && !J.Opts.NoGPUHeaders && J.To.Arch == Architecture::SPIRV32)
    return createStringError("HIP shares 64-bit pointers with its host, so '" +
                             In.Path + "' cannot be compiled for spirv32");
  if (In.isHIP() && J.ForRuntime && J.isVulkan())
    return createStringError("HIP cannot be compiled for " +
                             J.Opts.Environment.name() +
                             ", which has no pointers to share with a host");
  if (In.isHIP() && !J.Opts.ROCmPath.empty() && !J.To.isAMDGPU())
    return createStringError(
        "AMD's headers, which --rocm-path asks for, need an AMD GPU, "
        "as in --offload-arch=gfx90a");
  return Error::success();
}

/// The translator starts first, and loads while Clang works.
bool prepare(Job &J) {
  for (const Input &In : J.Inputs)
    if (!succeeded(checkInput(J, In)))
      return false;
  if (!J.To.isAMDGPU()) {
    std::vector<std::string> Extensions =
        J.Opts.Environment.translatorExtensions();
    if (!J.isWholeProgram() &&
        J.Opts.Environment.allowsExtension("SPV_KHR_linkonce_odr"))
      Extensions.emplace_back("SPV_KHR_linkonce_odr");
    J.Translator = std::make_unique<spirv::Translator>(Extensions);
  }
  if (J.writesSPIRV() && !J.isVulkan() && !J.Opts.DryRun &&
      !succeeded(J.Translator->warmUp()))
    return false;
  for (const Input &In : J.Inputs) {
    std::optional<Invocation> How = createInvocation(J, In);
    if (!How || (In.Kind == InputKind::Source &&
                 !succeeded(guardSideFiles(J, In, *How))))
      return false;
    J.Invocations.push_back(std::move(*How));
  }
  if (J.Opts.Verbose || J.Opts.DryRun)
    showSteps(J);
  return true;
}

} // namespace gpucc
