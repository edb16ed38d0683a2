#include "gpucc/Launcher/Launcher.h"
#include "Device.h"
#include "Guards.h"
#include "gpucc/Device/Checks.h"
#include "gpucc/Interface/Reports.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/Support/Expected.h"

using namespace llvm;

namespace gpucc {

Expected<const FunctionInterface *>
chooseKernel(const KernelInterface &Interface,
             const std::optional<std::string> &Name) {
  std::vector<const FunctionInterface *> Matches;
  std::string All;
  for (const FunctionInterface *Kernel : Interface.kernels()) {
    if (!Name || Kernel->Name == Name || Kernel->Symbol == Name)
      Matches.push_back(Kernel);
    All += "\n  " + signatureOf(*Kernel);
  }
  if (Matches.size() == 1)
    return Matches[0];
  if (All.empty())
    return createStringError("the module has no kernel");
  return createStringError((Name && Matches.empty()
                                ? "there is no kernel '" + *Name + "'"
                                : "choose one kernel with --kernel") +
                           "; the kernels are:" + All);
}

Error checkLaunchable(const spirv::Module &M) {
  if (Error E = spirv::checkValid(M))
    return E;
  if (M.MemoryModel[0].as<spv::AddressingModel>(0) ==
      spv::AddressingModel::PhysicalStorageBuffer64)
    return createStringError(
        "this shader takes device addresses, so only a HIP "
        "program can launch it; run the source instead");
  return Error::success();
}

static Error useRequiredSize(const FunctionInterface &Kernel,
                             opencl::Launch &What) {
  const std::vector<uint32_t> &Required = Kernel.WorkGroupSize;
  if (Required.empty())
    return Error::success();
  if (What.Local.empty())
    What.Local.assign(Required.begin(), Required.end());
  What.Global.resize(3, 1);
  What.Local.resize(3, 1);
  if (!equal(What.Local, Required))
    return createStringError("the kernel requires --local " +
                             Twine(Required[0]) + "," + Twine(Required[1]) +
                             "," + Twine(Required[2]));
  return Error::success();
}

Expected<Timing> launch(const spirv::Module &M,
                        const KernelInterface &Interface,
                        const FunctionInterface &Kernel, opencl::Launch &What,
                        const LaunchSettings &How) {
  if (Error E = useRequiredSize(Kernel, What))
    return E;
  if (!What.Offset.empty())
    What.Offset.resize(3);
  What.Module = spirv::write(M);
  What.Kernel = Kernel.Symbol;

  addChecks(Kernel, What);
  addGuards(What);
  Expected<Timing> Ran =
      Interface.IsVulkan
          ? runOnVulkan(How.Device, M, How.Profile, Interface, Kernel, What)
          : runOnOpenCL(How.Device, M, How.Options, Interface, Kernel, What);
  if (!Ran)
    return Ran;
  Error Overruns = checkGuards(What, printable(Kernel.Name));
  if (Error E = joinErrors(expected(takeChecks(Interface, Kernel, What)),
                           std::move(Overruns)))
    return E;
  return Ran;
}

} // namespace gpucc
