#include "gpucc/SPIRV/Module.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include <cstring>

using namespace llvm;

namespace gpucc::spirv {

std::string versionName(Version V) {
  return std::to_string(V >> 16) + "." + std::to_string(V >> 8 & 0xff);
}

bool Operand::isUse() const {
  return Kind == SPV_OPERAND_TYPE_ID || Kind == SPV_OPERAND_TYPE_TYPE_ID ||
         Kind == SPV_OPERAND_TYPE_SCOPE_ID ||
         Kind == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID;
}

Instruction::Instruction(const spv_parsed_instruction_t &Parsed,
                         uint32_t WordOffset)
    : Opcode(static_cast<Op>(Parsed.opcode)), WordOffset(WordOffset),
      Words(Parsed.words + 1, Parsed.words + Parsed.num_words) {
  Operands.reserve(Parsed.num_operands);
  for (const spv_parsed_operand_t &O :
       ArrayRef(Parsed.operands, Parsed.num_operands))
    Operands.push_back(
        {static_cast<uint16_t>(O.offset - 1), O.num_words, O.type});
}

Id Instruction::type() const {
  return !Operands.empty() && Operands[0].Kind == SPV_OPERAND_TYPE_TYPE_ID
             ? Words[0]
             : 0;
}

Id Instruction::result() const {
  for (const Operand &O : operands().take_front(2))
    if (O.Kind == SPV_OPERAND_TYPE_RESULT_ID)
      return Words[O.Offset];
  return 0;
}

SmallVector<Id> Instruction::uses(size_t First) const {
  SmallVector<Id> Ids;
  for (size_t Index = First; Index < size(); ++Index)
    if (Operands[Index].isUse())
      Ids.push_back((*this)[Index]);
  return Ids;
}

uint64_t Instruction::number(size_t Index) const {
  const Operand &O = Operands[Index];
  return Words[O.Offset] |
         (O.Size > 1 ? uint64_t(Words[O.Offset + 1]) << 32 : 0);
}

// Strings are packed from the low byte up.
static_assert(endianness::native == endianness::little);

StringRef Instruction::string(size_t Index) const {
  const Operand &O = Operands[Index];
  const auto *Text = reinterpret_cast<const char *>(&Words[O.Offset]);
  return {Text, strnlen(Text, O.Size * sizeof(uint32_t))};
}

Instruction &Instruction::add(spv_operand_type_t Kind, uint32_t Word) {
  Operands.push_back({static_cast<uint16_t>(Words.size()), 1, Kind});
  Words.push_back(Word);
  return *this;
}

Instruction &Instruction::add(StringRef Text) {
  auto Offset = static_cast<uint16_t>(Words.size());
  auto Size = static_cast<uint16_t>(Text.size() / sizeof(uint32_t) + 1);
  Operands.push_back({Offset, Size, SPV_OPERAND_TYPE_LITERAL_STRING});
  Words.resize(Offset + Size);
  copy(Text, reinterpret_cast<char *>(&Words[Offset]));
  return *this;
}

void Instruction::truncate(size_t Count) {
  if (Count >= Operands.size())
    return;
  Words.truncate(Operands[Count].Offset);
  Operands.truncate(Count);
}

bool isTerminator(Op Opcode) {
  switch (Opcode) {
  case Op::OpBranch:
  case Op::OpBranchConditional:
  case Op::OpSwitch:
  case Op::OpReturn:
  case Op::OpReturnValue:
  case Op::OpUnreachable:
  case Op::OpKill:
  case Op::OpTerminateInvocation:
  case Op::OpIgnoreIntersectionKHR:
  case Op::OpTerminateRayKHR:
  case Op::OpEmitMeshTasksEXT:
    return true;
  default:
    return false;
  }
}

static SmallVector<const Instruction *> withOpcode(const Instructions &List,
                                                   Op Opcode) {
  SmallVector<const Instruction *> Found;
  for (const Instruction &I : List)
    if (I.opcode() == Opcode)
      Found.push_back(&I);
  return Found;
}

const Instruction &Block::terminator() const {
  return *find_if(reverse(Body), [](const Instruction &I) {
    return isTerminator(I.opcode());
  });
}

const Instruction *Block::merge() const {
  for (const Instruction &I : reverse(Body))
    if (I.opcode() == Op::OpLoopMerge || I.opcode() == Op::OpSelectionMerge)
      return &I;
  return nullptr;
}

SmallVector<const Instruction *> Block::phis() const {
  return withOpcode(Body, Op::OpPhi);
}

SmallVector<Id> Block::successors() const {
  const Instruction &Last = terminator();
  if (Last.opcode() == Op::OpBranch)
    return {Last[0]};
  if (Last.opcode() == Op::OpBranchConditional || Last.opcode() == Op::OpSwitch)
    return Last.uses(1);
  return {};
}

SmallVector<const Instruction *> Function::parameters() const {
  return withOpcode(Header, Op::OpFunctionParameter);
}

void Module::forEachList(function_ref<void(Instructions &)> Visit) {
  for (Instructions *Section :
       {&Capabilities, &Extensions, &ExtInstImports, &MemoryModel, &EntryPoints,
        &ExecutionModes, &Debug, &Annotations, &Globals})
    Visit(*Section);
  for (Function &F : Functions) {
    Visit(F.Header);
    for (Block &B : F.Blocks)
      Visit(B.Body);
    Visit(F.Footer);
  }
}

void Module::forEach(function_ref<void(const Instruction &)> Visit) const {
  const_cast<Module *>(this)->forEachList(
      [&](const Instructions &List) { for_each(List, Visit); });
}

std::vector<uint32_t> toWords(const Module &M) {
  std::vector<uint32_t> Words = {spv::MagicNumber, M.SPIRVVersion, M.Generator,
                                 M.Bound, M.Schema};
  M.forEach([&](const Instruction &I) {
    Words.push_back((I.words().size() + 1) << spv::WordCountShift |
                    static_cast<uint32_t>(I.opcode()));
    append_range(Words, I.words());
  });
  return Words;
}

std::string write(const Module &M) {
  std::vector<uint32_t> Words = toWords(M);
  if (M.ByteSwapped)
    for (uint32_t &Word : Words)
      Word = byteswap(Word);
  return {reinterpret_cast<const char *>(Words.data()),
          Words.size() * sizeof(uint32_t)};
}

} // namespace gpucc::spirv
