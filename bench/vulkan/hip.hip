// HIP beside bare Vulkan, on lavapipe. The current folder has each twin as NAME.spv.

#include "../hip_cases.h"
#include <cstring>
#include <fstream>
#include <iterator>
#include <string>
#include <vulkan/vulkan_core.h>

/// The least that Vulkan needs: one command buffer for all the launches before a wait, and
/// push constants, a dispatch and a barrier for each.
class Vulkan {
public:
  Vulkan() {
    open();
    VkDescriptorSetLayoutBinding Bindings[] = {{0, Storage, 1, Stage}, {1, Storage, 1, Stage}};
    VkDescriptorSetLayout SetLayout = make(vkCreateDescriptorSetLayout,
        {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 2, Bindings});
    VkPushConstantRange Range = {Stage, 0, sizeof(int)};
    Layout = make(vkCreatePipelineLayout,
        {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &SetLayout, 1, &Range});
    VkDescriptorPoolSize Size = {Storage, 2};
    VkDescriptorSetAllocateInfo One = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
        make(vkCreateDescriptorPool,
             {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &Size}),
        1, &SetLayout};
    check(vkAllocateDescriptorSets(Device, &One, &Set));
    X = bindBuffer(0);
    Y = bindBuffer(1);
  }

  void select(const Case &C) {
    std::ifstream File(C.Name + std::string(".spv"));
    std::string Code(std::istreambuf_iterator<char>(File), {});
    VkShaderModule Shader = make(vkCreateShaderModule,
        {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, Code.size(),
         reinterpret_cast<const uint32_t *>(Code.data())});
    VkSpecializationMapEntry Entries[] = {{0, 0, 4}, {1, 4, 4}};
    VkSpecializationInfo Block = {2, Entries, 8, &C.Block};
    VkComputePipelineCreateInfo Info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, 0,
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, Stage, Shader, "main", &Block},
        Layout};
    check(vkCreateComputePipelines(Device, VK_NULL_HANDLE, 1, &Info, nullptr, &Pipeline));
  }
  void copy(void *To, const void *From) { memcpy(To, From, Bytes); }

  void launch(const Case &C) {
    if (!IsRecording) {
      VkCommandBufferBeginInfo Info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                       VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
      check(vkBeginCommandBuffer(Commands, &Info));
      vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
      vkCmdBindDescriptorSets(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Layout, 0, 1, &Set, 0, nullptr);
      IsRecording = true;
    }
    vkCmdPushConstants(Commands, Layout, Stage, 0, sizeof C.N, &C.N);
    vkCmdDispatch(Commands, C.Grid.x, C.Grid.y, 1);
    VkMemoryBarrier Barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
        VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &Barrier, 0, nullptr, 0, nullptr);
  }

  void wait() {
    check(vkEndCommandBuffer(Commands));
    VkSubmitInfo Info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, &Commands};
    check(vkQueueSubmit(Queue, 1, &Info, Done));
    check(vkWaitForFences(Device, 1, &Done, VK_TRUE, UINT64_MAX));
    check(vkResetFences(Device, 1, &Done));
    IsRecording = false;
  }

  float *X, *Y;

private:
  static constexpr VkDescriptorType Storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  static constexpr VkShaderStageFlagBits Stage = VK_SHADER_STAGE_COMPUTE_BIT;

  template <typename Info, typename Handle>
  Handle make(VkResult (*Create)(VkDevice, const Info *, const VkAllocationCallbacks *, Handle *),
              const Info &Description) {
    Handle Made;
    check(Create(Device, &Description, nullptr, &Made));
    return Made;
  }

  /// lavapipe has one family of queues, and one type of memory.
  void open() {
    VkApplicationInfo Application = {VK_STRUCTURE_TYPE_APPLICATION_INFO};
    Application.apiVersion = VK_API_VERSION_1_2;
    VkInstanceCreateInfo Start = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &Application};
    VkInstance Instance;
    check(vkCreateInstance(&Start, nullptr, &Instance));
    VkPhysicalDevice Physical;
    uint32_t Count = 1;
    check(vkEnumeratePhysicalDevices(Instance, &Count, &Physical));
    float Priority = 1;
    VkDeviceQueueCreateInfo Queues = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &Priority};
    VkDeviceCreateInfo Info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &Queues};
    check(vkCreateDevice(Physical, &Info, nullptr, &Device));
    vkGetDeviceQueue(Device, 0, 0, &Queue);
    VkCommandBufferAllocateInfo One = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
        make(vkCreateCommandPool, {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                   VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT}),
        VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(vkAllocateCommandBuffers(Device, &One, &Commands));
    Done = make(vkCreateFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
  }

  float *bindBuffer(uint32_t Binding) {
    VkBuffer Buffer = make(vkCreateBuffer,
        {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, Bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT});
    VkDeviceMemory Memory = make(vkAllocateMemory, {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, Bytes});
    check(vkBindBufferMemory(Device, Buffer, Memory, 0));
    VkDescriptorBufferInfo Whole = {Buffer, 0, Bytes};
    VkWriteDescriptorSet Write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, Set, Binding, 0, 1,
                                  Storage, nullptr, &Whole};
    vkUpdateDescriptorSets(Device, 1, &Write, 0, nullptr);
    void *Mapping;
    check(vkMapMemory(Device, Memory, 0, Bytes, 0, &Mapping));
    return static_cast<float *>(Mapping);
  }

  VkDevice Device;
  VkQueue Queue;
  VkCommandBuffer Commands;
  VkFence Done;
  VkPipelineLayout Layout;
  VkDescriptorSet Set;
  VkPipeline Pipeline;
  bool IsRecording = false;
};

int main() {
  HIP Ours;
  Vulkan Peer;
  compare(Ours, Peer, Cases);
}
