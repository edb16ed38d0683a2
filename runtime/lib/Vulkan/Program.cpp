#include "Program.h"
#include "DynamicLoader.h"
#include "Operation.h"
#include "gpucc/Offload/ShaderABI.h"
#include <array>
#include <spirv/unified1/spirv.h>

namespace gpucc::hip::vk {
namespace {

using Constants = std::array<uint32_t, offload::ShaderConstantCount>;

class ShaderModule final : public Program {
public:
  explicit ShaderModule(const Image &Code)
      : Code(Code), Words(withModes(Code, context().Profile)) {}

  std::unique_ptr<Pipeline> pipeline(const std::string &Symbol) override;

  const Image &Code;
  const words::Module Words;
};

class Shader;

/// A kernel, for one set of constants.
class Variant final : public Pipeline {
public:
  Variant(const Shader &Of, const Kernel &K, const Constants &Values);
  Variant(const Variant &) = delete;
  Variant &operator=(const Variant &) = delete;
  ~Variant() override {
    if (!hasShutDown())
      VK.DestroyPipeline(context().Handle, Handle, nullptr);
  }

  Pipeline &suitedTo(const Launch &, bool) override { return *this; }

  VkPipeline Handle = VK_NULL_HANDLE;
};

class Shader final : public Pipeline {
public:
  Shader(const ShaderModule &Home, const offload::Kernel &Needs);
  Shader(const Shader &) = delete;
  Shader &operator=(const Shader &) = delete;
  ~Shader() override {
    if (!hasShutDown())
      VK.DestroyShaderModule(context().Handle, Handle, nullptr);
  }

  Pipeline &suitedTo(const Launch &L, bool) override;

  const uint32_t WarpSize;
  VkShaderModule Handle = VK_NULL_HANDLE;

private:
  /// Of a block whose warps are sub-groups. Zero if there can be none.
  uint64_t MaxThreadsInSubGroups = 0;
  uint32_t FusedWidths = 0;
  std::mutex Lock;
  std::map<Constants, Variant> Variants;
};

} // namespace

std::unique_ptr<Pipeline> ShaderModule::pipeline(const std::string &Symbol) {
  const std::vector<offload::Kernel> &All = Code.Manifest.Kernels;
  return std::make_unique<Shader>(
      *this, *std::find_if(All.begin(), All.end(), [&](auto &Kernel) {
        return Kernel.Symbol == Symbol;
      }));
}

std::unique_ptr<Program> buildProgram(const Image &Code) {
  Code.requireSupport(context().Profile);
  return std::make_unique<ShaderModule>(Code);
}

/// The most threads of a block that is made of full sub-groups of \p Lanes.
static uint64_t maxThreadsInSubGroups(uint32_t Lanes) {
  const Context &C = context();
  const DeviceProfile &P = C.Profile;
  if (!P.has("computeFullSubgroups") || !reconverges(P) ||
      Lanes < P.Limits.at("minSubgroupSize") ||
      Lanes > P.Limits.at("maxSubgroupSize"))
    return 0;
  // lavapipe can be made to report more lanes than it runs.
  if (P.Platform == "llvmpipe" && Lanes > 16)
    return 0;
  uint64_t Most = C.limits().maxComputeWorkGroupSize[0];
  if (!C.Driver->ChoosesSubGroupSize)
    return Most;
  return std::min(Most, Lanes * P.Limits.at("maxComputeWorkgroupSubgroups"));
}

static void requireCompiler() {
  requireDriver();
  if (context().Profile.Platform == "llvmpipe")
    requireLoaderIsFree("lavapipe");
}

static bool asksForFusion(const words::Module &Words) {
  auto All = words::instructionsOf(Words);
  return All && std::any_of(All->begin(), All->end(), [](words::Instruction I) {
           return I.opcode() == SpvOpDecorate && I[2] == SpvDecorationSpecId &&
                  I[3] == offload::FusedWidths;
         });
}

Shader::Shader(const ShaderModule &Home, const offload::Kernel &Needs)
    : WarpSize(Home.Code.Manifest.WarpSize) {
  words::Module Words = onlyKernel(Home.Words, Needs.Symbol);
  if (context().Profile.Platform == "llvmpipe")
    Words = withMaskedLoads(Words);
  VkShaderModuleCreateInfo Info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                   nullptr, 0, 4 * Words.size(), Words.data()};
  check(VK.CreateShaderModule(context().Handle, &Info, nullptr, &Handle),
        "read the shader");
  MaxThreads = context().limits().maxComputeWorkGroupInvocations;
  if (Needs.HasHardwareWarps)
    MaxThreadsInSubGroups = maxThreadsInSubGroups(WarpSize);
  if (asksForFusion(Words)) {
    requireCompiler();
    FusedWidths = vulkan::fusedWidths(context());
  }
}

/// Keeps three leading bits, so that a size that varies takes few pipelines and
/// wastes at most a quarter.
static uint32_t dynamicBytesOf(const Launch &L) {
  constexpr uint64_t LeastStep = 256;
  const offload::Kernel &Needs = *L.Code->Needs;
  if (!Needs.takes(offload::HiddenArgument::SharedMemory))
    return 1;
  uint64_t Bytes = std::max<uint64_t>(L.SharedBytes + Needs.PaddingBytes, 1);
  uint64_t Step = LeastStep;
  while (Bytes / Step >= 8)
    Step *= 2;
  // A driver may pad the kernel's other variables.
  uint64_t Others = Needs.SharedBytes + Needs.ScratchBytes + LeastStep;
  uint64_t Most = context().limits().maxComputeSharedMemorySize;
  return std::max(
      Bytes, std::min(roundUp(Bytes, Step), Most - std::min(Most, Others)));
}

Pipeline &Shader::suitedTo(const Launch &L, bool) {
  uint32_t Threads = L.Block.x * L.Block.y * L.Block.z;
  bool HasSubGroups =
      Threads <= MaxThreadsInSubGroups && Threads % WarpSize == 0;
  Constants Values = {};
  auto Set = [&](offload::ShaderConstant First, dim3 Size) {
    Values[First] = Size.x;
    Values[First + 1] = Size.y;
    Values[First + 2] = Size.z;
  };
  Set(offload::WorkGroupSize, HasSubGroups ? dim3(Threads) : L.Block);
  Set(offload::BlockSize, L.Block);
  Values[offload::DynamicSharedBytes] = dynamicBytesOf(L);
  Values[offload::HardwareWarps] = HasSubGroups;
  Values[offload::FusedWidths] = FusedWidths;

  std::lock_guard Guard(Lock);
  return Variants.try_emplace(Values, *this, *L.Code, Values).first->second;
}

static void checkArgumentBlock(const Kernel &K) {
  const offload::Kernel &Needs = *K.Needs;
  uint64_t End = Needs.HiddenOffset;
  for (offload::HiddenArgument Hidden : Needs.Hidden)
    End += Hidden == offload::HiddenArgument::SharedMemory ? 0 : 8;
  if (std::max<uint64_t>(End, K.ArgumentBytes) > Needs.ArgumentBytes)
    fail(hipErrorInvalidImage,
         damagedFormat("manifest", "the arguments of '" + K.Name +
                                       "' do not fit in their block"));
}

Variant::Variant(const Shader &Of, const Kernel &K, const Constants &Values) {
  requireCompiler();
  checkArgumentBlock(K);
  VkSpecializationMapEntry Entries[offload::ShaderConstantCount];
  for (uint32_t Id = 0; Id < Values.size(); ++Id)
    Entries[Id] = {Id, 4 * Id, 4};
  VkSpecializationInfo Special = {uint32_t(Values.size()), Entries,
                                  sizeof Values, Values.data()};
  const Context &C = context();
  VkComputePipelineCreateInfo Info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      nullptr,
      0,
      {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
       VK_SHADER_STAGE_COMPUTE_BIT, Of.Handle, K.Needs->Symbol.c_str(),
       &Special},
      C.Layout};
  VkPipelineShaderStageRequiredSubgroupSizeCreateInfo Width = {
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      nullptr, Of.WarpSize};
  if (Values[offload::HardwareWarps]) {
    Info.stage.flags =
        VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    Info.stage.pNext = C.Driver->ChoosesSubGroupSize ? &Width : nullptr;
  }
  VkResult Status = VK.CreateComputePipelines(C.Handle, VK_NULL_HANDLE, 1,
                                              &Info, nullptr, &Handle);
  if (Status == VK_ERROR_OUT_OF_HOST_MEMORY ||
      Status == VK_ERROR_OUT_OF_DEVICE_MEMORY || Status == VK_ERROR_DEVICE_LOST)
    failInDriver(Status, "build the kernel");
  if (Status != VK_SUCCESS)
    fail(hipErrorSharedObjectInitFailed,
         "the driver could not build '" + K.Name + "' for '" + C.Profile.Name +
             "': " + vulkan::errorName(Status));
}

VkPipeline handleOf(const Pipeline &Suited) {
  return static_cast<const Variant &>(Suited).Handle;
}

} // namespace gpucc::hip::vk
