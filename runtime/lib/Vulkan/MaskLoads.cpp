// The quirk unmasked-loads. lavapipe runs a short branch, and the rest of a
// loop's last round, with no lane active. It then still loads from an address
// that all lanes share, such as the null of `if (p) x = *p`.
//
// So each address gets a part that is zero and seems to differ among lanes: the
// high bits of the lane's number.

#include "Program.h"
#include <algorithm>
#include <map>
#include <spirv/unified1/spirv.h>

namespace gpucc::hip::vk {

using namespace words;

namespace {

struct Survey {
  explicit Survey(const std::vector<Instruction> &All);

  /// The results of OpConvertUToPtr that something is loaded through.
  std::set<uint32_t> Loaded;
  uint32_t Word = 0, Long = 0;
  /// The built-in variable, if the kernel uses it.
  uint32_t Lane = 0;
};

} // namespace

Survey::Survey(const std::vector<Instruction> &All) {
  std::map<uint32_t, uint32_t> Bases;
  std::set<uint32_t> Interface;
  for (Instruction I : All) {
    if (I.opcode() == SpvOpEntryPoint)
      Interface = {I.Words + 4 + I.stringAt(3).size() / 4, I.Words + I.size()};
    else if (I.opcode() == SpvOpTypeInt && !I[3] && I[2] >= 32)
      (I[2] == 32 ? Word : Long) = I[1];
    else if (I.opcode() == SpvOpDecorate && I[2] == SpvDecorationBuiltIn &&
             I[3] == SpvBuiltInSubgroupLocalInvocationId &&
             Interface.count(I[1]))
      Lane = I[1];
    else if (I.opcode() == SpvOpConvertUToPtr)
      Bases[I[2]] = I[2];
    else if (I.opcode() == SpvOpAccessChain && Bases.count(I[3]))
      Bases[I[2]] = Bases[I[3]];
    else if (I.opcode() == SpvOpLoad && Bases.count(I[3]))
      Loaded.insert(Bases[I[3]]);
  }
}

words::Module withMaskedLoads(const words::Module &Kernel) {
  std::vector<Instruction> All =
      instructionsOf(Kernel).value_or(std::vector<Instruction>());
  Survey Found(All);
  if (Found.Loaded.empty())
    return Kernel;

  words::Module Out(Kernel.begin(), Kernel.begin() + HeaderWords);
  auto NewId = [&] { return Out[BoundWord]++; };
  auto Compute = [&](SpvOp Opcode, uint32_t Type,
                     std::vector<uint32_t> Operands) {
    Operands.insert(Operands.begin(), {Type, NewId()});
    emit(Out, Opcode, Operands);
    return Operands[1];
  };
  uint32_t Lane = Found.Lane ? Found.Lane : NewId(), Sixteen = 0;
  bool IsDecorated = Found.Lane;
  // Sub-groups came with SPIR-V 1.3.
  Out[VersionWord] = std::max(Out[VersionWord], 0x10300U);
  emit(Out, SpvOpCapability, {SpvCapabilityGroupNonUniform});
  for (Instruction I : All) {
    std::vector<uint32_t> Operands(I.Words + 1, I.Words + I.size());
    if (I.opcode() == SpvOpEntryPoint && !Found.Lane)
      Operands.push_back(Lane);
    if (I.opcode() == SpvOpDecorate && !std::exchange(IsDecorated, true))
      emit(Out, SpvOpDecorate,
           {Lane, SpvDecorationBuiltIn, SpvBuiltInSubgroupLocalInvocationId});
    if (I.opcode() == SpvOpFunction && !Sixteen) {
      Sixteen = Compute(SpvOpConstant, Found.Word, {16});
      if (!Found.Lane) {
        uint32_t Pointer = NewId();
        emit(Out, SpvOpTypePointer,
             {Pointer, SpvStorageClassInput, Found.Word});
        emit(Out, SpvOpVariable, {Pointer, Lane, SpvStorageClassInput});
      }
    }
    if (I.opcode() == SpvOpConvertUToPtr && Found.Loaded.count(I[2])) {
      uint32_t Zero =
          Compute(SpvOpShiftRightLogical, Found.Word,
                  {Compute(SpvOpLoad, Found.Word, {Lane}), Sixteen});
      Operands[2] = Compute(SpvOpIAdd, Found.Long,
                            {I[3], Compute(SpvOpUConvert, Found.Long, {Zero})});
    }
    emit(Out, I.opcode(), Operands);
  }
  return Out;
}

} // namespace gpucc::hip::vk
