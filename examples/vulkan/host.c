// A Vulkan host with no library of gpucc's. All that it knows of the kernel is
// in kernels.h, which gpucc writes: the names that start with sum_.

#include "kernels.h"
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#define CHECK(call)                                                            \
  if ((call) < 0) {                                                            \
    fprintf(stderr, "%s failed\n", #call);                                     \
    exit(1);                                                                   \
  }
#define INFO(Type, TYPE, ...) (&(Type){VK_STRUCTURE_TYPE_##TYPE, __VA_ARGS__})

enum { Count = 64, Bytes = Count * sizeof(sum_numbers_t) };

static uint32_t computeFamily(VkPhysicalDevice gpu) {
  VkQueueFamilyProperties families[16];
  uint32_t count = 16, family = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(gpu, &count, families);
  while (family + 1 < count &&
         !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT))
    ++family;
  return family;
}

static VkDevice makeDevice(VkPhysicalDevice gpu, uint32_t family) {
  VkPhysicalDeviceVulkan13Features v13 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features v12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &v13};
  VkPhysicalDeviceVulkan11Features v11 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &v12};
  VkPhysicalDeviceFeatures2 features = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v11};
  CHECK(sum_enable_features(&features) ? -1 : 0)
  const char *extensions[16];
  VkDevice device;
  CHECK(vkCreateDevice(
      gpu,
      INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, .pNext = &features,
           .queueCreateInfoCount = 1,
           .pQueueCreateInfos =
               INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO,
                    .queueFamilyIndex = family, .queueCount = 1,
                    .pQueuePriorities = &(float){1}),
           .enabledExtensionCount =
               sum_extensions(VK_API_VERSION_1_3, extensions),
           .ppEnabledExtensionNames = extensions),
      NULL, &device))
  return device;
}

static void *mapNew(VkPhysicalDevice gpu, VkDevice device, VkBuffer buffer) {
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkPhysicalDeviceMemoryProperties has;
  vkGetPhysicalDeviceMemoryProperties(gpu, &has);
  uint32_t type = 0;
  while (!(needs.memoryTypeBits >> type & 1) ||
         !(has.memoryTypes[type].propertyFlags &
           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
    ++type;
  VkDeviceMemory memory;
  void *mapped = NULL;
  CHECK(vkAllocateMemory(device,
                         INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO,
                              .allocationSize = needs.size,
                              .memoryTypeIndex = type),
                         NULL, &memory))
  CHECK(vkBindBufferMemory(device, buffer, memory, 0))
  CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped))
  return mapped;
}

static VkPipeline makePipeline(VkDevice device, VkPipelineLayout layout) {
  VkShaderModule shader;
  CHECK(vkCreateShaderModule(device,
                             INFO(VkShaderModuleCreateInfo,
                                  SHADER_MODULE_CREATE_INFO,
                                  .codeSize = kernels_module_size,
                                  .pCode = (const uint32_t *)kernels_module),
                             NULL, &shader))
  // The size of a work-group, and the elements of `part`.
  sum_stage_storage storage;
  VkPipelineShaderStageCreateInfo stage =
      sum_stage(&storage, shader, Count, 1, 1, Count);
  VkPipeline pipeline;
  CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1,
                                 INFO(VkComputePipelineCreateInfo,
                                      COMPUTE_PIPELINE_CREATE_INFO,
                                      .stage = stage, .layout = layout),
                                 NULL, &pipeline))
  return pipeline;
}

static VkDescriptorSet makeSet(VkDevice device, VkDescriptorSetLayout layout,
                               VkBuffer numbers) {
  VkDescriptorPool pool;
  CHECK(vkCreateDescriptorPool(
      device,
      INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO,
           .maxSets = sum_set_count, .poolSizeCount = sum_pool_size_count,
           .pPoolSizes = sum_pool_sizes),
      NULL, &pool))
  VkDescriptorSet set;
  CHECK(vkAllocateDescriptorSets(
      device,
      INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
           .descriptorPool = pool, .descriptorSetCount = 1,
           .pSetLayouts = &layout),
      &set))
  VkDescriptorBufferInfo whole = {numbers, 0, VK_WHOLE_SIZE};
  vkUpdateDescriptorSets(
      device, 1,
      INFO(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set,
           .dstBinding = sum_numbers_binding, .descriptorCount = 1,
           .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
           .pBufferInfo = &whole),
      0, NULL);
  return set;
}

static void dispatch(VkDevice device, uint32_t family, VkBuffer numbers) {
  VkDescriptorSetLayout setLayout;
  CHECK(vkCreateDescriptorSetLayout(device, &sum_sets[sum_numbers_set], NULL,
                                    &setLayout))
  VkPipelineLayout layout;
  CHECK(vkCreatePipelineLayout(
      device,
      INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
           .setLayoutCount = sum_set_count, .pSetLayouts = &setLayout,
           .pushConstantRangeCount = sum_push_constant_range_count,
           .pPushConstantRanges = sum_push_constant_ranges),
      NULL, &layout))
  VkDescriptorSet set = makeSet(device, setLayout, numbers);
  sum_data data = {.factor = 0.5F};

  VkCommandPool pool;
  CHECK(vkCreateCommandPool(device,
                            INFO(VkCommandPoolCreateInfo,
                                 COMMAND_POOL_CREATE_INFO,
                                 .queueFamilyIndex = family),
                            NULL, &pool))
  VkCommandBuffer commands;
  CHECK(vkAllocateCommandBuffers(
      device,
      INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
           .commandPool = pool, .commandBufferCount = 1),
      &commands))
  CHECK(vkBeginCommandBuffer(
      commands,
      INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO, .flags = 0)))
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                    makePipeline(device, layout));
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0,
                          1, &set, 0, NULL);
  vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                     sizeof data, &data);
  vkCmdDispatch(commands, 1, 1, 1);
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       INFO(VkMemoryBarrier, MEMORY_BARRIER,
                            .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                            .dstAccessMask = VK_ACCESS_HOST_READ_BIT),
                       0, NULL, 0, NULL);
  CHECK(vkEndCommandBuffer(commands))
  VkQueue queue;
  vkGetDeviceQueue(device, family, 0, &queue);
  CHECK(vkQueueSubmit(queue, 1,
                      INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 1,
                           .pCommandBuffers = &commands),
                      VK_NULL_HANDLE))
  CHECK(vkQueueWaitIdle(queue))
}

int main(void) {
  VkInstance instance;
  CHECK(vkCreateInstance(
      INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO,
           .pApplicationInfo = INFO(VkApplicationInfo, APPLICATION_INFO,
                                    .apiVersion = VK_API_VERSION_1_3)),
      NULL, &instance))
  VkPhysicalDevice gpu;
  uint32_t found = 1;
  CHECK(vkEnumeratePhysicalDevices(instance, &found, &gpu))
  CHECK(found ? 0 : -1)
  uint32_t family = computeFamily(gpu);
  VkDevice device = makeDevice(gpu, family);

  VkBuffer buffer;
  CHECK(
      vkCreateBuffer(device,
                     INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = Bytes,
                          .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
                     NULL, &buffer))
  sum_numbers_t *numbers = mapNew(gpu, device, buffer);
  for (int i = 0; i < Count; ++i)
    numbers[i] = (float)(i + 1);
  dispatch(device, family, buffer);
  printf("half of 1 + ... + %d = %g\n", Count, numbers[0]);
}
