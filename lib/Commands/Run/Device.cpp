#include "Device.h"
#include "gpucc/Device/Vulkan.h"
#include "gpucc/SPIRV/Environment.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/Support/Expected.h"

using namespace llvm;

namespace gpucc {

static Expected<Timing> timed(const std::string &Device,
                              Result<double> Seconds) {
  if (!Seconds)
    return createStringError(Seconds.failure().Message);
  return Timing{Device, *Seconds};
}

Expected<Timing> runOnOpenCL(const std::string &Wanted,
                             const KernelInterface &Interface,
                             opencl::Launch &What) {
  opencl::Device On;
  if (Error E = expected(opencl::chooseDevice(Wanted)).moveInto(On))
    return E;
  auto Bits = On.value<cl_uint>(CL_DEVICE_ADDRESS_BITS);
  if (Interface.Target != "spirv" + std::to_string(Bits))
    return createStringError("'" + On.Name + "' has " + Twine(Bits) +
                             "-bit addresses, and the module is for " +
                             Interface.Target);
  return timed(On.Name, opencl::run(On, What));
}

Expected<Timing> runOnVulkan(const std::string &Wanted,
                             const spirv::ModuleIndex &Index,
                             const KernelInterface &Interface,
                             const FunctionInterface &Kernel,
                             opencl::Launch &What) {
  std::vector<vulkan::Device> Devices;
  if (Error E = expected(vulkan::findDevices(Wanted)).moveInto(Devices))
    return E;
  const vulkan::Device &On = Devices[0];

  // A Vulkan driver checks nothing, and may do anything with a wrong module.
  spirv::TargetEnvironment Target;
  Target.narrowTo({std::nullopt, On.Profile});
  const spirv::Module &M = Index.module();
  if (std::vector<spirv::Mismatch> Faults = check(M, analyze(Index), Target);
      !Faults.empty())
    return createStringError(
        "the module needs " + Faults[0].What + ", which " + Target.name() +
        " lacks; compile it with that device's --device-profile=");
  if (Error E = checkValid(M, Target.validator(M.SPIRVVersion)))
    return E;
  return timed(On.Profile.Name, vulkan::run(On, Interface, Kernel, What));
}

} // namespace gpucc
