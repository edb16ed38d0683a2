// Works around the quirk three-lane-calls of Intel's runtime for CPUs.
//
// It vectorises a function that it does not inline, and then caller and callee
// disagree on whether a vector of three lanes takes three places or four.

#include "gpucc/Device/Quirks.h"
#include <algorithm>
#include <set>
#include <spirv/unified1/spirv.h>

namespace gpucc::opencl {

using namespace words;

void inlineThreeLaneFunctions(Module &M) {
  auto All = instructionsOf(M);
  if (!All)
    return;
  // Those vectors' types, and those of the functions that take or give one.
  std::set<uint32_t> Types;
  auto IsAmong = [&](uint32_t Type) { return Types.count(Type) != 0; };
  std::set<uint32_t> Called;
  for (Instruction I : *All)
    if ((I.opcode() == SpvOpTypeVector && I[3] == 3) ||
        (I.opcode() == SpvOpTypeFunction && I.size() > 2 &&
         std::any_of(I.Words + 2, I.Words + I.size(), IsAmong)))
      Types.insert(I[1]);
    else if (I.opcode() == SpvOpFunctionCall)
      Called.insert(I[3]);

  constexpr unsigned ControlWord = 3;
  for (Instruction I : *All)
    if (I.opcode() == SpvOpFunction && IsAmong(I[4]) && Called.count(I[2]))
      M[I.Words - M.data() + ControlWord] =
          (I[ControlWord] & ~SpvFunctionControlDontInlineMask) |
          SpvFunctionControlInlineMask;
}

} // namespace gpucc::opencl
