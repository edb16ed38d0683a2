// Finds the kernels that Intel's runtime for CPUs is not to run in sub-groups.

#include "gpucc/Device/Quirks.h"
#include <map>
#include <spirv/unified1/spirv.h>

namespace gpucc::opencl {

using namespace words;

std::set<std::string> kernelsWithShuffles(const Module &M) {
  std::map<uint32_t, std::string> Entries;
  std::multimap<uint32_t, uint32_t> Callers;
  std::vector<uint32_t> Shuffling;
  uint32_t Function = 0;
  for (Instruction I : instructionsOf(M).value_or(std::vector<Instruction>()))
    if (I.opcode() == SpvOpEntryPoint)
      Entries[I[2]] = I.stringAt(3);
    else if (I.opcode() == SpvOpFunction)
      Function = I[2];
    else if (I.opcode() == SpvOpFunctionCall)
      Callers.emplace(I[3], Function);
    else if (I.opcode() == SpvOpSubgroupShuffleINTEL)
      Shuffling.push_back(Function);

  std::set<std::string> Kernels;
  while (!Shuffling.empty()) {
    Function = Shuffling.back();
    Shuffling.pop_back();
    if (Entries.count(Function))
      Kernels.insert(Entries[Function]);
    while (auto Call = Callers.extract(Function))
      Shuffling.push_back(Call.mapped());
  }
  return Kernels;
}

std::set<std::string> kernelsWithVectorHint(const Module &M) {
  std::map<uint32_t, std::string> Entries;
  std::set<std::string> Kernels;
  for (Instruction I : instructionsOf(M).value_or(std::vector<Instruction>()))
    if (I.opcode() == SpvOpEntryPoint)
      Entries[I[2]] = I.stringAt(3);
    else if (I.opcode() == SpvOpExecutionMode &&
             I[2] == SpvExecutionModeVecTypeHint)
      Kernels.insert(Entries[I[1]]);
  return Kernels;
}

} // namespace gpucc::opencl
