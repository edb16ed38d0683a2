// Finds the Vulkan devices that can run HIP, and opens one.
//
// Only one, because two share neither their memory nor their addresses.

#include "Image.h"
#include "Lifetime.h"
#include "Pools.h"
#include "Program.h"
#include "Queue.h"
#include "Timeline.h"
#include "gpucc/Offload/ShaderABI.h"
#include <algorithm>
#include <cstring>
#include <thread>

namespace gpucc::hip::vk {
namespace {

class VulkanBackend final : public Backend {
public:
  std::string name() const override { return "Vulkan"; }
  bool isAskedFor(const std::string &Text) const override;
  bool mayDisguiseCPU() const override;
  std::vector<Offer> devices(const std::string &Text, bool OnlyGPUs) override;
  size_t maxDevices() const override { return 1; }
  MemoryModel open(const std::vector<size_t> &Chosen) override;
  void close() override { closeTimeline(); }

  std::unique_ptr<Memory> allocate(size_t Size, bool ForHostToo,
                                   const Device &) override {
    return allocateSlice(Size, ForHostToo ? ForHost : Use::Device);
  }
  std::unique_ptr<Memory> adopt(void *Start, size_t Size) override {
    return adoptSlice(static_cast<char *>(Start), Size);
  }

  CodeFormat codeFormat() const override {
    return {/*IsShader=*/true, "a Vulkan device needs a shader"};
  }
  std::unique_ptr<Program> build(const Image &Code, const Device &) override {
    return buildProgram(Code);
  }

  std::unique_ptr<Queue> makeQueue(const Device &) override {
    return makeLineQueue();
  }
  std::unique_ptr<Gate> makeGate() override { return makeHeldTicket(); }

private:
  std::vector<vulkan::Device> Found;
  Use ForHost = Use::Host;
};

} // namespace

API VK;

Context &context() { return immortal<Context>(); }

void failInDriver(VkResult Code, const char *Action) {
  if (Code == VK_ERROR_DEVICE_LOST)
    fail(hipErrorLaunchFailure,
         "'" + context().Profile.Name +
             "' is lost until the program starts again (VK_ERROR_DEVICE_LOST); "
             "a kernel may have followed a stray pointer, or run for longer "
             "than the driver allows");
  fail(isOutOfMemory(Code) ? hipErrorOutOfMemory : hipErrorRuntimeOther,
       std::string("the driver could not ") + Action + ": " +
           vulkan::errorName(Code));
}

static std::string missingFeatures(const DeviceProfile &P) {
  std::string Missing = P.Release < 120 ? "Vulkan 1.2" : "";
  for (const char *Feature :
       {"bufferDeviceAddress", "shaderInt64", "timelineSemaphore"})
    if (!P.has(Feature))
      Missing += (Missing.empty() ? "" : ", ") + std::string(Feature);
  return Missing;
}

/// Vulkan itself does not tell, and programs size their grids by it.
static unsigned computeUnitsOf(const vulkan::Connection &C) {
  if (C.offers("VK_NV_shader_sm_builtins")) {
    VkPhysicalDeviceShaderSMBuiltinsPropertiesNV P = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV};
    C.ask(P);
    return P.shaderSMCount;
  }
  if (C.offers("VK_AMD_shader_core_properties2")) {
    VkPhysicalDeviceShaderCoreProperties2AMD P = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_2_AMD};
    C.ask(P);
    return P.activeComputeUnitCount;
  }
  return C.Properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU
             ? std::max(std::thread::hardware_concurrency(), 1U)
             : 16;
}

static DeviceInfo describe(const vulkan::Device &D) {
  const VkPhysicalDeviceLimits &Limits = D.Driver->Properties.limits;
  DeviceInfo Info = {D.Profile.Name, vulkan::identityOf(D), "vulkan"};
  Info.MemoryBytes = deviceMemoryOf(*D.Driver);
  Info.LocalBytes = Limits.maxComputeSharedMemorySize;
  Info.MaxThreads = Limits.maxComputeWorkGroupInvocations;
  std::copy_n(Limits.maxComputeWorkGroupSize, 3, Info.MaxBlock);
  Info.ComputeUnits = computeUnitsOf(*D.Driver);
  // Nor does it tell this, and programs divide by it.
  Info.Megahertz = 1000;
  Info.IsIntegrated = Info.Identity.Kind != DeviceKind::DiscreteGPU;
  Info.HasDoubles = D.Profile.has("shaderFloat64");
  Info.Has64BitAtomics = D.Profile.has("shaderBufferInt64Atomics") &&
                         D.Profile.has("shaderSharedInt64Atomics");
  return Info;
}

bool VulkanBackend::isAskedFor(const std::string &Text) const {
  for (const char *Name : {"Vulkan", "lavapipe", "llvmpipe"})
    if (strcasestr(Text.c_str(), Name))
      return true;
  return false;
}

/// Any layer may that does more than validate.
bool VulkanBackend::mayDisguiseCPU() const {
  for (const char *Variable : {"VK_INSTANCE_LAYERS", "VK_LOADER_LAYERS_ENABLE"})
    if (const char *Layers = getenv(Variable);
        Layers && *Layers &&
        (strpbrk(Layers, ":,") || !strstr(Layers, "validation")))
      return true;
  return false;
}

std::vector<Offer> VulkanBackend::devices(const std::string &Text,
                                          bool OnlyGPUs) {
  Result<std::vector<vulkan::Device>> Matching =
      OnlyGPUs ? vulkan::findGPUs(Text) : vulkan::findDevices(Text);
  if (!Matching)
    fail(hipErrorNoDevice, Matching.failure().Message);
  Found = std::move(*Matching);
  std::vector<Offer> Offers;
  for (size_t Position = 0; Position < Found.size(); ++Position) {
    const vulkan::Device &D = Found[Position];
    DeviceInfo Info = describe(D);
    // A GPU may have two drivers.
    if (std::none_of(Offers.begin(), Offers.end(), [&](const Offer &O) {
          return O.Lacks.empty() && O.Info.Identity.isSameAs(Info.Identity);
        }))
      Offers.push_back(
          {Position, Info.Identity.isGPU(), Info, missingFeatures(D.Profile),
           D.Profile, D.Profile.Platform == "llvmpipe" ? "llvmpipe" : nullptr});
  }
  return Offers;
}

static void loadFunctions(const vulkan::Connection &C) {
#define GPUCC_FIND(Name)                                                       \
  VK.Name = reinterpret_cast<PFN_vk##Name>(                                    \
      C.VK.GetDeviceProcAddr(C.Handle, "vk" #Name));
#define GPUCC_LOAD(Name)                                                       \
  GPUCC_FIND(Name)                                                             \
  if (!VK.Name)                                                                \
    fail(hipErrorInsufficientDriver, "the Vulkan driver lacks vk" #Name);
  GPUCC_RUNTIME_VULKAN_FUNCTIONS(GPUCC_LOAD)
  GPUCC_RUNTIME_VULKAN_OPTIONAL(GPUCC_FIND)
}

static VkPipelineLayout makeLayout() {
  VkPushConstantRange Range = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                               sizeof(offload::PushConstants)};
  VkPipelineLayoutCreateInfo Info = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  Info.pushConstantRangeCount = 1;
  Info.pPushConstantRanges = &Range;
  VkPipelineLayout Layout = VK_NULL_HANDLE;
  check(VK.CreatePipelineLayout(context().Handle, &Info, nullptr, &Layout),
        "make a pipeline's layout");
  return Layout;
}

MemoryModel VulkanBackend::open(const std::vector<size_t> &Chosen) {
  Context &C = context();
  static_cast<vulkan::Device &>(C) = Found[Chosen[0]];
  C.Driver->VK.OnComplaint = diagnose;
  // Which modules will be loaded is not known yet.
  DeviceProfile::Names All = C.Profile.Features;
  All.insert(C.Profile.Extensions.begin(), C.Profile.Extensions.end());
  check(C.Driver->open(C.Profile, All), "open the device");
  C.Handle = C.Driver->Handle;
  loadFunctions(*C.Driver);
  C.Layout = makeLayout();
  openTimeline();

  MemoryModel Model = {maxBlockBytes() - Slice::Alignment};
  Model.MapsBuffers = true;
  Model.SharesBuffers = findWayToUnify();
  Model.BuffersFeature = "a way to give memory one address on host and device";
  Model.EverythingFeature = "a way to import it (VK_EXT_external_memory_host)";
  ForHost = Model.SharesBuffers ? Use::Unified : Use::Host;
  return Model;
}

} // namespace gpucc::hip::vk

std::unique_ptr<gpucc::hip::Backend> gpucc::hip::makeShaderBackend() {
  return std::make_unique<vk::VulkanBackend>();
}
