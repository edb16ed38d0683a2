// Cuts one kernel out of a module.
//
// A driver reads all of a module for each pipeline, and the validation layers
// count the shared memory of all its kernels against the limit for one.

#include "Program.h"
#include <algorithm>
#include <map>
#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.h>

namespace gpucc::hip::vk {

using namespace words;

/// Zero if it has none.
static uint32_t resultOf(Instruction I) {
  bool HasResult = false, HasType = false;
  SpvHasResultAndType(SpvOp(I.opcode()), &HasResult, &HasType);
  return HasResult ? I[HasType ? 2 : 1] : 0;
}

static std::set<uint32_t> reachableFrom(uint32_t Entry,
                                        const std::vector<Instruction> &All) {
  std::multimap<uint32_t, uint32_t> Callees;
  uint32_t Function = 0;
  for (Instruction I : All)
    if (I.opcode() == SpvOpFunction)
      Function = I[2];
    else if (I.opcode() == SpvOpFunctionCall)
      Callees.emplace(Function, I[3]);
  std::set<uint32_t> Reached;
  for (std::vector<uint32_t> Left = {Entry}; !Left.empty();) {
    Reached.insert(Function = Left.back());
    Left.pop_back();
    while (auto Call = Callees.extract(Function))
      Left.push_back(Call.mapped());
  }
  return Reached;
}

static bool isSharedVariable(Instruction I) {
  return I.opcode() == SpvOpVariable && I[3] == SpvStorageClassWorkgroup;
}

/// The functions that \p Entry does not call, all that they define, and the
/// shared variables that only they use.
static std::set<uint32_t> unusedBy(Instruction Entry,
                                   const std::vector<Instruction> &All) {
  std::set<uint32_t> Reached = reachableFrom(Entry[2], All), Unused, Shared;
  uint32_t Function = 0;
  for (Instruction I : All) {
    if (I.opcode() == SpvOpFunction)
      Function = I[2];
    if (isSharedVariable(I))
      Shared.insert(I[2]);
    else if (Function && !Reached.count(Function))
      Unused.insert(resultOf(I));
    // A literal that looks like a variable only keeps it.
    else if (Function || I.opcode() == SpvOpExtInst)
      for (unsigned Word = 1; Word < I.size(); ++Word)
        Shared.erase(I[Word]);
  }
  for (unsigned Word = 4 + Entry.stringAt(3).size() / 4; Word < Entry.size();
       ++Word)
    Shared.erase(Entry[Word]);
  Unused.merge(Shared);
  return Unused;
}

words::Module onlyKernel(const words::Module &Whole, std::string_view Symbol) {
  std::vector<Instruction> All =
      instructionsOf(Whole).value_or(std::vector<Instruction>());
  auto Entry = std::find_if(All.begin(), All.end(), [&](Instruction I) {
    return I.opcode() == SpvOpEntryPoint && I.stringAt(3) == Symbol;
  });
  if (Entry == All.end())
    fail(hipErrorInvalidImage,
         "the shader has no entry point '" + std::string(Symbol) + "'");
  std::set<uint32_t> Unused = unusedBy(*Entry, All);

  words::Module Out(Whole.begin(), Whole.begin() + HeaderWords);
  bool IsInUnused = false;
  auto IsLeftOut = [&](Instruction I) {
    switch (I.opcode()) {
    case SpvOpEntryPoint:
      return I.Words != Entry->Words;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
    case SpvOpName:
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
      return Unused.count(I[1]) != 0;
    case SpvOpFunction:
      return IsInUnused = Unused.count(I[2]);
    default:
      return IsInUnused || (isSharedVariable(I) && Unused.count(I[2]));
    }
  };
  for (Instruction I : All)
    if (!IsLeftOut(I))
      I.appendTo(Out);
  return Out;
}

} // namespace gpucc::hip::vk
