#include "gpucc/Vulkan/Options.h"

using namespace llvm;

namespace gpucc::vulkan {

bool Options::take(StringRef Flag) {
  auto [Name, Value] = Flag.split('=');
  if (Flag == "--clspv-reflection")
    ClspvReflection = true;
  else if (Flag == "--enable-global-offset")
    GlobalOffset = true;
  else if (Name != "--pod-args")
    return false;
  else if (Value == "separate")
    Arguments = PlainData::Separate;
  else if (Value == "buffer")
    Arguments = PlainData::Buffer;
  else if (Value == "push-constants")
    Arguments = PlainData::PushConstants;
  else
    Fault = "unknown placement in '" + Flag.str() +
            "'; choose separate, buffer or push-constants";
  LastFlag = Flag;
  return true;
}

Error Options::check(const spirv::TargetEnvironment &Target) const {
  if (!Fault.empty())
    return createStringError(Fault);
  if (Target.lacksDevice())
    return createStringError(Twine("the device profile has no ") +
                             (Target.isVulkan() ? "Vulkan" : "OpenCL") +
                             " device, which " + Target.name() + " is for");
  if (!LastFlag.empty() && !Target.isVulkan())
    return createStringError("'" + LastFlag +
                             "' needs a Vulkan environment, as in "
                             "--target-env=vulkan1.3");
  return Error::success();
}

} // namespace gpucc::vulkan
