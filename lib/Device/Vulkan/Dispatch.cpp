// Runs one compute shader. All that it knows of the shader is its interface.

#include "Pipeline.h"
#include "gpucc/Offload/Format.h"
#include "gpucc/Offload/Messages.h"
#include <algorithm>
#include <chrono>
#include <cstring>

namespace gpucc::vulkan {
namespace {

struct Descriptor {
  VkDescriptorBufferInfo Buffer = {};
  VkDescriptorImageInfo Image = {};
  VkBufferView Texels = VK_NULL_HANDLE;
};

class Dispatcher {
public:
  Dispatcher(const Device &On, const FittedModule &Code,
             const KernelInterface &Interface, const FunctionInterface &Kernel,
             opencl::Launch &What)
      : Driver(*On.Driver), VK(Driver.VK), Own(Driver), Interface(Interface),
        Kernel(Kernel), What(What),
        Built(makePipeline(On, Own, Code, Interface, Kernel, What)),
        Buffers(What.Arguments.size()),
        PushConstants(pushConstantBytes(Interface, Kernel), '\0') {}

  double run();

private:
  void bindBuffer(DescriptorSlot Slot, const Buffer &B);
  void bindSampler(DescriptorSlot Slot, uint32_t State);
  void bindArgument(size_t Index);
  void bindPlainData();
  std::string startOf(HiddenKind Kind) const;
  void makeSets();
  /// Records commands, runs them, and returns the host's time for that.
  double submit(const std::function<void(VkCommandBuffer)> &Record);
  void copyImages(VkCommandBuffer Commands, bool ToDevice);
  double dispatch();

  Connection &Driver;
  API &VK;
  Objects Own;
  const KernelInterface &Interface;
  const FunctionInterface &Kernel;
  opencl::Launch &What;
  const Pipeline Built;

  /// Where the host finds each argument's contents afterwards.
  std::vector<Buffer> Buffers;
  std::vector<Image> Images;
  std::string PushConstants;
  std::map<DescriptorSlot, Descriptor> Descriptors;
  std::vector<VkDescriptorSet> Sets;
};

} // namespace

void Dispatcher::bindBuffer(DescriptorSlot Slot, const Buffer &B) {
  Descriptors[Slot] = {{B.Handle, 0, VK_WHOLE_SIZE}};
}

void Dispatcher::bindSampler(DescriptorSlot Slot, uint32_t State) {
  Descriptors[Slot] = {{}, {Own.sampler(State)}};
}

/// An image of floats, as a shader that only asks for the size has declared.
static opencl::Argument blankLike(opencl::Argument Image) {
  Image.ImageFormat = {CL_R, CL_FLOAT};
  Image.Bytes.assign(
      sizeof(float) * Image.Extent[0] * Image.Extent[1] * Image.Extent[2], 0);
  return Image;
}

void Dispatcher::bindArgument(size_t Index) {
  const Resource &Bound = *Kernel.Arguments[Index].Bound;
  std::optional<opencl::Argument> StandIn;
  if (Bound.IsSizeOnly)
    StandIn = blankLike(What.Arguments[Index]);
  const opencl::Argument &A = StandIn ? *StandIn : What.Arguments[Index];
  Buffer Unseen, &Contents = StandIn ? Unseen : Buffers[Index];
  switch (Bound.Kind) {
  case ResourceKind::StorageBuffer:
    if (uint32_t Most = Driver.Properties.limits.maxStorageBufferRange;
        A.Bytes.size() > Most)
      throw LaunchError("'" + A.Name + "' is larger than the " +
                        std::to_string(Most) +
                        " bytes that the device allows a storage buffer");
    Contents = A.SameAs
                   ? Buffers[*A.SameAs]
                   : Own.buffer(A.Bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    return bindBuffer(Bound.Slot, Contents);
  case ResourceKind::SampledImage:
  case ResourceKind::StorageImage: {
    bool IsSampled = Bound.Kind == ResourceKind::SampledImage;
    Images.push_back(Own.image(A, IsSampled ? VK_IMAGE_USAGE_SAMPLED_BIT
                                            : VK_IMAGE_USAGE_STORAGE_BIT));
    Contents = Images.back().Staging;
    Descriptors[Bound.Slot] = {
        {}, {VK_NULL_HANDLE, Images.back().View, VK_IMAGE_LAYOUT_GENERAL}};
    return;
  }
  case ResourceKind::UniformTexelBuffer:
  case ResourceKind::StorageTexelBuffer: {
    bool IsUniform = Bound.Kind == ResourceKind::UniformTexelBuffer;
    Contents = Own.buffer(A.Bytes,
                          IsUniform ? VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT
                                    : VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT);
    Descriptors[Bound.Slot].Texels =
        Own.texelView(Contents, A,
                      IsUniform ? VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT
                                : VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT);
    return;
  }
  case ResourceKind::Sampler: {
    uint32_t State = samplerState(A) | Bound.SamplerBits;
    return bindSampler(Bound.Slot, State);
  }
  default:
    return;
  }
}

void Dispatcher::bindPlainData() {
  std::map<DescriptorSlot, std::string> Blocks;
  for (size_t I = 0; I < What.Arguments.size(); ++I) {
    const Resource &Bound = *Kernel.Arguments[I].Bound;
    const TypeLayout &Type = Interface.typeOf(Kernel.Arguments[I]);
    if (!Type.isPlainData())
      continue;
    std::string &Block =
        Bound.isDescriptor() ? Blocks[Bound.Slot] : PushConstants;
    Block.resize(std::max(Block.size(), Bound.Offset + Type.Size));
    What.Arguments[I].Bytes.copy(&Block[Bound.Offset], Type.Size);
  }
  for (const auto &[Slot, Block] : Blocks)
    bindBuffer(Slot, Own.buffer(Block, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT));
}

void Dispatcher::makeSets() {
  if (Descriptors.empty())
    return;
  const std::vector<VkDescriptorSetLayout> &SetLayouts = Built.SetLayouts;
  std::vector<VkDescriptorPoolSize> Sizes;
  Sizes.reserve(Descriptors.size());
  for (const auto &[Slot, Type] : Built.Descriptors)
    Sizes.push_back({Type, 1});
  VkDescriptorPoolCreateInfo Pool = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO};
  Pool.maxSets = SetLayouts.size();
  Pool.poolSizeCount = Sizes.size();
  Pool.pPoolSizes = Sizes.data();
  VkDescriptorSetAllocateInfo Info = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO};
  Info.descriptorPool =
      Own.create(VK.CreateDescriptorPool, VK.DestroyDescriptorPool, Pool,
                 "a descriptor pool");
  Info.descriptorSetCount = SetLayouts.size();
  Info.pSetLayouts = SetLayouts.data();
  Sets.resize(SetLayouts.size());
  Own.check(VK.AllocateDescriptorSets(Driver.Handle, &Info, Sets.data()),
            "allocate the descriptor sets");

  std::vector<VkWriteDescriptorSet> Writes;
  Writes.reserve(Descriptors.size());
  for (const auto &[Slot, D] : Descriptors)
    Writes.push_back({VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr,
                      Sets[Slot.Set], Slot.Binding, 0, 1,
                      Built.Descriptors.at(Slot), &D.Image, &D.Buffer,
                      &D.Texels});
  VK.UpdateDescriptorSets(Driver.Handle, Writes.size(), Writes.data(), 0,
                          nullptr);
}

double Dispatcher::submit(const std::function<void(VkCommandBuffer)> &Record) {
  Objects Temporary(Driver);
  VkCommandPoolCreateInfo Pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                  nullptr, 0, Driver.QueueFamily};
  VkCommandBufferAllocateInfo One = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO};
  One.commandPool = Temporary.create(
      VK.CreateCommandPool, VK.DestroyCommandPool, Pool, "a command pool");
  One.commandBufferCount = 1;
  VkCommandBuffer Commands = nullptr;
  Own.check(VK.AllocateCommandBuffers(Driver.Handle, &One, &Commands),
            "allocate a command buffer");
  VkCommandBufferBeginInfo Begin = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  Own.check(VK.BeginCommandBuffer(Commands, &Begin), "record commands");
  Record(Commands);
  // The next submission and the host see all that this one wrote.
  VkMemoryBarrier All = {
      VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT |
          VK_ACCESS_HOST_READ_BIT};
  VK.CmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                            VK_PIPELINE_STAGE_HOST_BIT,
                        0, 1, &All, 0, nullptr, 0, nullptr);
  Own.check(VK.EndCommandBuffer(Commands), "record commands");

  VkSubmitInfo Work = {VK_STRUCTURE_TYPE_SUBMIT_INFO};
  Work.commandBufferCount = 1;
  Work.pCommandBuffers = &Commands;
  auto Start = std::chrono::steady_clock::now();
  VkResult Status = VK.QueueSubmit(Driver.Queue, 1, &Work, VK_NULL_HANDLE);
  Own.check(Status ? Status : VK.QueueWaitIdle(Driver.Queue), "run the kernel");
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
      .count();
}

void Dispatcher::copyImages(VkCommandBuffer Commands, bool ToDevice) {
  for (const Image &I : Images) {
    if (!ToDevice) {
      VK.CmdCopyImageToBuffer(Commands, I.Handle, VK_IMAGE_LAYOUT_GENERAL,
                              I.Staging.Handle, 1, &I.Region);
      continue;
    }
    VkImageMemoryBarrier Change = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER};
    Change.dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
    Change.newLayout = VK_IMAGE_LAYOUT_GENERAL;
    Change.srcQueueFamilyIndex = Change.dstQueueFamilyIndex =
        VK_QUEUE_FAMILY_IGNORED;
    Change.image = I.Handle;
    Change.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0,
                               VK_REMAINING_ARRAY_LAYERS};
    VK.CmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                          VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                          nullptr, 1, &Change);
    VK.CmdCopyBufferToImage(Commands, I.Staging.Handle, I.Handle,
                            VK_IMAGE_LAYOUT_GENERAL, 1, &I.Region);
  }
}

double Dispatcher::dispatch() {
  const std::array<uint32_t, 3> &Groups = Built.Range.Groups;
  Objects Temporary(Driver);
  VkQueryPoolCreateInfo Info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 2};
  VkQueryPool Times = Temporary.create(VK.CreateQueryPool, VK.DestroyQueryPool,
                                       Info, "a timer");
  double HostTime = submit([&](VkCommandBuffer Commands) {
    auto Stamp = [&](uint32_t Index) {
      if (Driver.TimestampBits)
        VK.CmdWriteTimestamp(Commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                             Times, Index);
    };
    VK.CmdResetQueryPool(Commands, Times, 0, 2);
    VK.CmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Built.Handle);
    if (!Sets.empty())
      VK.CmdBindDescriptorSets(Commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                               Built.Layout, 0, Sets.size(), Sets.data(), 0,
                               nullptr);
    if (!PushConstants.empty())
      VK.CmdPushConstants(Commands, Built.Layout, VK_SHADER_STAGE_COMPUTE_BIT,
                          0, PushConstants.size(), PushConstants.data());
    Stamp(0);
    VK.CmdDispatch(Commands, Groups[0], Groups[1], Groups[2]);
    Stamp(1);
  });
  uint64_t Ticks[2] = {};
  if (!Driver.TimestampBits ||
      VK.GetQueryPoolResults(Driver.Handle, Times, 0, 2, sizeof Ticks, Ticks,
                             sizeof *Ticks,
                             VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT))
    return HostTime;
  return 1e-9 * Driver.Properties.limits.timestampPeriod *
         double(Ticks[1] - Ticks[0]);
}

/// What OpenCL asks of a device that is not embedded.
static constexpr unsigned MessageBytes = 1 << 20;

std::string Dispatcher::startOf(HiddenKind Kind) const {
  if (Kind == HiddenKind::Variables) {
    std::string Bytes =
        What.Variables.empty() ? Interface.InitialVariables : What.Variables;
    Bytes.resize(Interface.VariableBytes);
    return Bytes;
  }
  MessageBuffer Header = {MessageBytes};
  std::string Bytes(reinterpret_cast<char *>(&Header), sizeof Header);
  return Bytes.append(MessageBytes, '\0');
}

static void printMessages(const Buffer &Messages) {
  MessageBuffer Header;
  memcpy(&Header, Messages.Bytes, sizeof Header);
  if (!offload::printRecords({Messages.Bytes + sizeof Header,
                              std::min(Header.Used, MessageBytes)}))
    throw LaunchError("the kernel has overwritten the buffer for printf");
  if (Header.Lost)
    fprintf(stderr, "gpucc: warning: %u messages did not fit in %u bytes\n",
            Header.Lost, MessageBytes);
}

double Dispatcher::run() {
  for (size_t I = 0; I < What.Arguments.size(); ++I)
    if (!Interface.typeOf(Kernel.Arguments[I]).isPlainData())
      bindArgument(I);
  bindPlainData();
  for (const ConstantSampler &Sampler : Kernel.Samplers)
    bindSampler(Sampler.Slot, Sampler.State);
  std::map<HiddenKind, Buffer> Hidden;
  for (auto [Kind, Slot] : Kernel.Hidden)
    bindBuffer(Slot, Hidden[Kind] = Own.buffer(
                         startOf(Kind), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT));
  makeSets();

  submit([&](VkCommandBuffer Commands) { copyImages(Commands, true); });
  double Seconds = dispatch();
  for (unsigned I = 1; I < What.Repeats; ++I)
    Seconds = std::min(Seconds, dispatch());
  submit([&](VkCommandBuffer Commands) { copyImages(Commands, false); });
  for (size_t I = 0; I < What.Arguments.size(); ++I)
    if (opencl::Argument &A = What.Arguments[I]; A.ReadBack && Buffers[I].Bytes)
      A.Bytes.assign(Buffers[I].Bytes,
                     What.Arguments[A.SameAs.value_or(I)].Bytes.size());
  for (const auto &[Kind, Contents] : Hidden)
    if (Kind == HiddenKind::Variables)
      What.Variables.assign(Contents.Bytes, Interface.VariableBytes);
    else
      printMessages(Contents);
  return Seconds;
}

Result<double> run(const Device &On, const FittedModule &Code,
                   const KernelInterface &Interface,
                   const FunctionInterface &Kernel, opencl::Launch &What) {
  try {
    return Dispatcher(On, Code, Interface, Kernel, What).run();
  } catch (const LaunchError &E) {
    return Failure{E.what()};
  }
}

} // namespace gpucc::vulkan
