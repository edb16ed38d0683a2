// Lets a device that lacks the scope of the system run code that has it.
//
// Such a device shares no memory atomically with the host or with its peers. On
// other memory, OpenCL defines that scope to mean the device's, so nothing is
// lost. C++'s atomics have it whether or not a program needs it.

#include "gpucc/Device/Quirks.h"
#include <map>
#include <spirv/unified1/spirv.h>
#include <utility>

namespace gpucc::opencl {

using namespace words;

/// The word that has the scope of memory, or zero.
static unsigned scopeWordOf(uint32_t Opcode) {
  switch (Opcode) {
  case SpvOpMemoryBarrier:
    return 1;
  case SpvOpControlBarrier:
  case SpvOpAtomicStore:
  case SpvOpAtomicFlagClear:
    return 2;
  case SpvOpAtomicFlagTestAndSet:
  case SpvOpAtomicFAddEXT:
  case SpvOpAtomicFMinEXT:
  case SpvOpAtomicFMaxEXT:
    return 4;
  default:
    return Opcode >= SpvOpAtomicLoad && Opcode <= SpvOpAtomicXor ? 4 : 0;
  }
}

void narrowScopes(Module &M) {
  auto All = instructionsOf(M);
  if (!All)
    return;
  // The types of the constants that are zero, as CrossDevice is.
  std::map<uint32_t, uint32_t> Zeros;
  auto IsWide = [&](Instruction I) {
    unsigned Word = scopeWordOf(I.opcode());
    return Word && Word < I.size() && Zeros.count(I[Word]);
  };
  uint32_t Type = 0;
  for (Instruction I : *All)
    if ((I.opcode() == SpvOpConstant && I[3] == SpvScopeCrossDevice) ||
        I.opcode() == SpvOpConstantNull)
      Zeros[I[2]] = I[1];
    else if (IsWide(I))
      Type = Zeros[I[scopeWordOf(I.opcode())]];
  if (!Type)
    return;

  Module Out(M.begin(), M.begin() + HeaderWords);
  const uint32_t Narrow = Out[BoundWord]++;
  for (Instruction I : *All) {
    if (I.opcode() == SpvOpFunction && Type)
      emit(Out, SpvOpConstant,
           {std::exchange(Type, 0), Narrow, SpvScopeDevice});
    I.appendTo(Out);
    if (IsWide(I))
      Out[Out.size() - I.size() + scopeWordOf(I.opcode())] = Narrow;
  }
  M = std::move(Out);
}

} // namespace gpucc::opencl
