// Building shaders and running them.

#include "Layer.h"
#include <fstream>
#include <map>
#include <set>
#include <spirv/unified1/spirv.h>

using namespace gpucc::words;

namespace discrete {

/// A pointer to the device's memory has to be made from an integer.
Module withShiftedAddresses(const Module &Shader) {
  std::optional<std::vector<Instruction>> All = instructionsOf(Shader);
  if (!All)
    refuse("the shader is damaged");
  Module Out(Shader.begin(), Shader.begin() + HeaderWords);
  std::set<uint32_t> Pointers;
  const uint64_t By = addressShift();
  // A constant for each type of 64-bit integer.
  std::map<uint32_t, uint32_t> Shifts;
  for (Instruction I : *All) {
    uint32_t Opcode = I.opcode();
    if (Opcode == SpvOpTypePointer &&
        I[2] == SpvStorageClassPhysicalStorageBuffer)
      Pointers.insert(I[1]);
    if (Opcode == SpvOpConvertPtrToU ||
        ((Opcode == SpvOpLoad || Opcode == SpvOpBitcast) &&
         Pointers.count(I[1])))
      refuse("the shader has a pointer whose address cannot be shifted");
    if (Opcode == SpvOpConvertUToPtr) {
      auto [Type, Shift] = *Shifts.begin();
      uint32_t Real = Out[BoundWord]++;
      emit(Out, SpvOpISub, {Type, Real, I[3], Shift});
      emit(Out, Opcode, {I[1], I[2], Real});
      continue;
    }
    I.appendTo(Out);
    if (Opcode == SpvOpTypeInt && I[2] == 64)
      emit(Out, SpvOpConstant,
           {I[1], Shifts[I[1]] = Out[BoundWord]++, uint32_t(By),
            uint32_t(By >> 32)});
  }
  return Out;
}

VkResult CreateShaderModule(VkDevice D, const VkShaderModuleCreateInfo *Given,
                            const VkAllocationCallbacks *Allocator,
                            VkShaderModule *Made) {
  if (std::string Path = option("SAVE"); !Path.empty())
    std::ofstream(Path).write(reinterpret_cast<const char *>(Given->pCode),
                              Given->codeSize);
  Module Words = withShiftedAddresses(
      Module(Given->pCode, Given->pCode + Given->codeSize / 4));
  VkShaderModuleCreateInfo Info = *Given;
  Info.pCode = Words.data();
  Info.codeSize = 4 * Words.size();
  return Next.CreateShaderModule(D, &Info, Allocator, Made);
}

VkResult CreateComputePipelines(VkDevice D, VkPipelineCache Cache,
                                uint32_t Count,
                                const VkComputePipelineCreateInfo *Infos,
                                const VkAllocationCallbacks *Allocator,
                                VkPipeline *Made) {
  if (VkResult Status = fault("vkCreateComputePipelines")) {
    std::fill_n(Made, Count, VK_NULL_HANDLE);
    return Status;
  }
  const VkPipelineShaderStageCreateInfo &Stage = Infos->stage;
  std::string Event = std::string("pipeline ") + Stage.pName;
  if (const VkSpecializationInfo *Constants = Stage.pSpecializationInfo)
    for (size_t I = 0; I < Constants->dataSize / 4; ++I)
      Event += " " + std::to_string(
                         static_cast<const uint32_t *>(Constants->pData)[I]);
  if (auto *Width = find<VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(
          &Stage,
          VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO))
    Event += ", " + std::to_string(Width->requiredSubgroupSize) + " lanes";
  if (Stage.flags & VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT)
    Event += ", full";
  trace(Event);
  return Next.CreateComputePipelines(D, Cache, Count, Infos, Allocator, Made);
}

void CmdPipelineBarrier(VkCommandBuffer C, VkPipelineStageFlags From,
                        VkPipelineStageFlags To, VkDependencyFlags Flags,
                        uint32_t MemoryCount, const VkMemoryBarrier *Memory,
                        uint32_t BufferCount,
                        const VkBufferMemoryBarrier *Buffers,
                        uint32_t ImageCount,
                        const VkImageMemoryBarrier *Images) {
  static const bool Drops = number("NO_BARRIERS", 0);
  if (!Drops)
    Next.CmdPipelineBarrier(C, From, To, Flags, MemoryCount, Memory,
                            BufferCount, Buffers, ImageCount, Images);
}

VkResult QueueSubmit(VkQueue Q, uint32_t Count, const VkSubmitInfo *Infos,
                     VkFence Fence) {
  trace("submission");
  VkResult Status = fault("vkQueueSubmit");
  return Status ? Status : Next.QueueSubmit(Q, Count, Infos, Fence);
}

/// A device that is lost has stopped, so the wait itself is real.
VkResult WaitSemaphores(VkDevice D, const VkSemaphoreWaitInfo *Info,
                        uint64_t Timeout) {
  VkResult Status = Next.WaitSemaphores(D, Info, Timeout);
  return Status ? Status : fault("vkWaitSemaphores");
}

} // namespace discrete
