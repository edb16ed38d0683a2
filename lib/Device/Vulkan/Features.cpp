#include "Features.h"

namespace gpucc::vulkan {

Features::Features(const std::function<bool(const char *, unsigned)> &Knows) {
#define GPUCC_CHAIN(Struct, Type)                                              \
  Struct.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##Type;                     \
  chain(Core, Struct)
#define GPUCC_FLAG(Struct, Name) Flags[#Name] = &Struct.Name

  Core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
  GPUCC_FLAG(Core.features, shaderFloat64);
  GPUCC_FLAG(Core.features, shaderInt16);
  GPUCC_FLAG(Core.features, shaderInt64);
  GPUCC_FLAG(Core.features, shaderStorageImageReadWithoutFormat);
  GPUCC_FLAG(Core.features, shaderStorageImageWriteWithoutFormat);
  GPUCC_CHAIN(Storage16, 16BIT_STORAGE_FEATURES);
  GPUCC_FLAG(Storage16, storageBuffer16BitAccess);
  if (Knows("VK_KHR_8bit_storage", 120)) {
    GPUCC_CHAIN(Storage8, 8BIT_STORAGE_FEATURES);
    GPUCC_FLAG(Storage8, storageBuffer8BitAccess);
  }
  if (Knows("VK_KHR_shader_float16_int8", 120)) {
    GPUCC_CHAIN(Narrow, SHADER_FLOAT16_INT8_FEATURES);
    GPUCC_FLAG(Narrow, shaderFloat16);
    GPUCC_FLAG(Narrow, shaderInt8);
  }
  if (Knows("VK_KHR_shader_atomic_int64", 120)) {
    GPUCC_CHAIN(Atomics, SHADER_ATOMIC_INT64_FEATURES);
    GPUCC_FLAG(Atomics, shaderBufferInt64Atomics);
    GPUCC_FLAG(Atomics, shaderSharedInt64Atomics);
  }
  if (Knows("VK_KHR_shader_subgroup_extended_types", 120)) {
    GPUCC_CHAIN(Subgroups, SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES);
    GPUCC_FLAG(Subgroups, shaderSubgroupExtendedTypes);
  }
  if (Knows("VK_KHR_maintenance4", 130)) {
    GPUCC_CHAIN(Maintenance, MAINTENANCE_4_FEATURES);
    GPUCC_FLAG(Maintenance, maintenance4);
  }
  if (Knows("VK_EXT_subgroup_size_control", 130)) {
    GPUCC_CHAIN(SizeControl, SUBGROUP_SIZE_CONTROL_FEATURES);
    GPUCC_FLAG(SizeControl, subgroupSizeControl);
    GPUCC_FLAG(SizeControl, computeFullSubgroups);
  }
  if (Knows("VK_KHR_shader_maximal_reconvergence", NeverCore)) {
    GPUCC_CHAIN(Maximal, SHADER_MAXIMAL_RECONVERGENCE_FEATURES_KHR);
    GPUCC_FLAG(Maximal, shaderMaximalReconvergence);
  }
  if (Knows("VK_KHR_shader_subgroup_uniform_control_flow", NeverCore)) {
    GPUCC_CHAIN(Uniform, SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR);
    GPUCC_FLAG(Uniform, shaderSubgroupUniformControlFlow);
  }
  if (Knows("VK_KHR_buffer_device_address", 120)) {
    GPUCC_CHAIN(Addresses, BUFFER_DEVICE_ADDRESS_FEATURES);
    GPUCC_FLAG(Addresses, bufferDeviceAddress);
  }
  if (Knows("VK_KHR_timeline_semaphore", 120)) {
    GPUCC_CHAIN(Timelines, TIMELINE_SEMAPHORE_FEATURES);
    GPUCC_FLAG(Timelines, timelineSemaphore);
  }
  if (Knows("VK_EXT_scalar_block_layout", 120)) {
    GPUCC_CHAIN(Scalar, SCALAR_BLOCK_LAYOUT_FEATURES);
    GPUCC_FLAG(Scalar, scalarBlockLayout);
  }
  if (Knows("VK_KHR_workgroup_memory_explicit_layout", NeverCore)) {
    GPUCC_CHAIN(Layout, WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR);
    GPUCC_FLAG(Layout, workgroupMemoryExplicitLayout);
    GPUCC_FLAG(Layout, workgroupMemoryExplicitLayout8BitAccess);
    GPUCC_FLAG(Layout, workgroupMemoryExplicitLayout16BitAccess);
  }
  if (Knows("VK_EXT_shader_atomic_float", NeverCore)) {
    GPUCC_CHAIN(FloatAtomics, SHADER_ATOMIC_FLOAT_FEATURES_EXT);
    GPUCC_FLAG(FloatAtomics, shaderBufferFloat32AtomicAdd);
    GPUCC_FLAG(FloatAtomics, shaderBufferFloat64AtomicAdd);
    GPUCC_FLAG(FloatAtomics, shaderSharedFloat32AtomicAdd);
    GPUCC_FLAG(FloatAtomics, shaderSharedFloat64AtomicAdd);
  }
  if (Knows("VK_KHR_shader_clock", NeverCore)) {
    GPUCC_CHAIN(Clock, SHADER_CLOCK_FEATURES_KHR);
    GPUCC_FLAG(Clock, shaderDeviceClock);
    GPUCC_FLAG(Clock, shaderSubgroupClock);
  }
  if (Knows("VK_EXT_map_memory_placed", NeverCore) &&
      Knows("VK_KHR_map_memory2", NeverCore)) {
    GPUCC_CHAIN(Placed, MAP_MEMORY_PLACED_FEATURES_EXT);
    GPUCC_FLAG(Placed, memoryMapPlaced);
  }
}

} // namespace gpucc::vulkan
