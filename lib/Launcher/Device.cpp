#include "Device.h"
#include "gpucc/SPIRV/Vulkan.h"
#include "gpucc/Support/Expected.h"

using namespace llvm;

namespace gpucc {

static Expected<Timing> timed(const std::string &Device,
                              Result<double> Seconds) {
  if (!Seconds)
    return createStringError(Seconds.failure().Message);
  return Timing{Device, *Seconds};
}

/// Whether the source is in OpenCL C 2.0 or later, or builds on that.
static bool isAfterOpenCL1(const spirv::Module &M) {
  constexpr uint32_t OpenCL20 = 200000;
  return any_of(M.Debug, [](const spirv::Instruction &I) {
    return I.opcode() == spv::Op::OpSource &&
           (I.as<spv::SourceLanguage>(0) != spv::SourceLanguage::OpenCL_C ||
            I[1] >= OpenCL20);
  });
}

/// A driver need not check this, and may round the range up.
static Error checkWholeGroups(const opencl::Launch &What, const Twine &Who) {
  for (auto [Index, Local] : enumerate(What.Local))
    if (What.Global[Index] % Local)
      return createStringError(Who + " runs only whole work-groups, and " +
                               Twine(What.Global[Index]) +
                               " is not a multiple of " + Twine(Local) +
                               " in dimension " + Twine(Index));
  return Error::success();
}

Expected<Timing> runOnOpenCL(const std::string &Wanted, const spirv::Module &M,
                             BuildOptions Options,
                             const KernelInterface &Interface,
                             const FunctionInterface &Kernel,
                             opencl::Launch &What) {
  opencl::Device On;
  if (Error E = expected(opencl::chooseDevice(Wanted)).moveInto(On))
    return E;
  auto Bits = On.value<cl_uint>(CL_DEVICE_ADDRESS_BITS);
  if (Interface.Target != "spirv" + std::to_string(Bits))
    return createStringError("'" + On.Name + "' has " + Twine(Bits) +
                             "-bit addresses, and the module is for " +
                             Interface.Target);

  unsigned Release = opencl::profileOf(On).Release;
  if (Interface.Options)
    Options.insert(Interface.Options->begin(), Interface.Options->end());
  // Only HIP's kernels take generic pointers.
  bool IsHIP = any_of(Kernel.Arguments, [&](const Parameter &P) {
    return Interface.typeOf(P).Space == AddressSpace::Generic;
  });
  // Not every interface has build options.
  if (IsHIP)
    Options.insert(option::WholeGroups);
  if (isAfterOpenCL1(M) && !Options.count(option::OpenCLC2))
    Options.insert(option::OpenCLC3);
  bool IsNewer =
      Options.count(option::OpenCLC2) || Options.count(option::OpenCLC3);
  bool HasPartialGroups =
      Release >= 300
          ? On.value<cl_bool>(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT)
          : Release >= 200;
  if (!HasPartialGroups || !IsNewer || Options.count(option::WholeGroups))
    if (Error E = checkWholeGroups(What, !HasPartialGroups ? "'" + On.Name + "'"
                                         : IsNewer ? "this kernel"
                                                   : "OpenCL C before 2.0"))
      return E;
  // Nobody has asked for HIP's default, and a HIP program does without it too.
  if (!IsHIP && Options.count(option::RoundCorrectly) && !roundsCorrectly(On))
    return createStringError("'" + On.Name +
                             "' cannot round a division or a square root "
                             "correctly; compile without " +
                             option::RoundCorrectly);
  What.BuildOptions = optionsFor(On, std::move(Options));
  return timed(On.Name, opencl::run(On, What));
}

Expected<Timing> runOnVulkan(const std::string &Wanted, const spirv::Module &M,
                             const std::optional<DeviceProfile> &Named,
                             const KernelInterface &Interface,
                             const FunctionInterface &Kernel,
                             opencl::Launch &What) {
  std::vector<vulkan::Device> Devices;
  if (Error E = expected(vulkan::findDevices(Wanted)).moveInto(Devices))
    return E;
  const vulkan::Device &On = Devices[0];

  Expected<vulkan::FittedModule> Code = spirv::fitToDevice(M, On.Profile);
  if (!Code)
    return Code.takeError();
  if (Named)
    if (Error E = expected(vulkan::checkImages(*Code, Kernel, What, *Named)))
      return E;
  return timed(On.Profile.Name,
               vulkan::run(On, *Code, Interface, Kernel, What));
}

} // namespace gpucc
