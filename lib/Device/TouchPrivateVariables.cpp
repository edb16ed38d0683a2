// The quirk shared-private-variables.
//
// PoCL gives each work-item its own copy of a private variable only if it finds
// the variable itself on both sides of a barrier. If only an address that was
// computed from it crosses, the whole group shares one. So a function that has
// barriers copies a byte of each such variable onto itself before it returns.
// The copy is volatile, or PoCL's optimiser would drop it first.

#include "gpucc/Device/Quirks.h"
#include <map>
#include <set>
#include <spirv/unified1/spirv.h>
#include <utility>

namespace gpucc::opencl {

using namespace words;

namespace {

struct Function {
  std::set<uint32_t> Private, Addressed;
  std::vector<uint32_t> Callers;
};

} // namespace

/// PoCL makes group operations of barriers.
static bool hasBarrier(uint32_t Opcode) {
  return Opcode == SpvOpControlBarrier ||
         (Opcode >= SpvOpGroupAsyncCopy && Opcode <= SpvOpGroupSMax) ||
         (Opcode >= SpvOpGroupNonUniformElect &&
          Opcode <= SpvOpGroupNonUniformQuadSwap) ||
         (Opcode >= SpvOpSubgroupShuffleINTEL &&
          Opcode <= SpvOpSubgroupBlockWriteINTEL);
}

/// A literal may be taken for a variable, which only costs a copy.
static void noteAddresses(Instruction I, Function &F) {
  if (I.opcode() == SpvOpLoad || I.opcode() == SpvOpLine)
    return;
  for (unsigned Index = 2; Index < I.size(); ++Index)
    if (F.Private.count(I[Index]))
      F.Addressed.insert(I[Index]);
  if (I.opcode() == SpvOpCopyMemorySized && F.Private.count(I[1]))
    F.Addressed.insert(I[1]);
}

void touchPrivateVariables(words::Module &Module) {
  auto All = instructionsOf(Module);
  // The driver says what is wrong with such a module.
  if (!All)
    return;

  std::map<uint32_t, Function> Functions;
  std::set<uint32_t> ByValue, Meeting;
  std::vector<uint32_t> Pending;
  uint32_t Current = 0, Word = 0;
  for (Instruction I : *All) {
    if (I.opcode() == SpvOpDecorate && I[2] == SpvDecorationFuncParamAttr &&
        I[3] == SpvFunctionParameterAttributeByVal)
      ByValue.insert(I[1]);
    else if (I.opcode() == SpvOpTypeInt && I[2] == 32)
      Word = I[1];
    else if (I.opcode() == SpvOpFunction)
      Current = I[2];
    else if (I.opcode() == SpvOpFunctionCall)
      Functions[I[3]].Callers.push_back(Current);
    else if (hasBarrier(I.opcode()))
      Pending.push_back(Current);
    if (!Current)
      continue;
    noteAddresses(I, Functions[Current]);
    if (I.opcode() == SpvOpVariable ||
        (I.opcode() == SpvOpFunctionParameter && ByValue.count(I[2])))
      Functions[Current].Private.insert(I[2]);
  }
  for (size_t Next = 0; Next < Pending.size(); ++Next)
    if (Meeting.insert(Pending[Next]).second)
      for (uint32_t Caller : Functions[Pending[Next]].Callers)
        Pending.push_back(Caller);
  if (Meeting.empty() || !Word)
    return;

  std::vector<uint32_t> Out(Module.begin(), Module.begin() + HeaderWords);
  const uint32_t One = Out[BoundWord]++;
  Current = 0;
  for (Instruction I : *All) {
    if (I.opcode() == SpvOpFunction && !std::exchange(Current, I[2]))
      emit(Out, SpvOpConstant, {Word, One, 1});
    if ((I.opcode() == SpvOpReturn || I.opcode() == SpvOpReturnValue) &&
        Meeting.count(Current))
      for (uint32_t Variable : Functions[Current].Addressed)
        emit(Out, SpvOpCopyMemorySized,
             {Variable, Variable, One, SpvMemoryAccessVolatileMask});
    I.appendTo(Out);
  }
  Module = std::move(Out);
}

} // namespace gpucc::opencl
