// Reads a binary into the module model.
//
// SPIRV-Tools decodes the operands. This file sorts the instructions into
// sections, functions and blocks, and checks the ids. Time and memory are
// linear in the size of the input, whatever its header claims.

#include "Tools.h"
#include "gpucc/SPIRV/Module.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Endian.h"
#include <cstring>

using namespace llvm;

namespace gpucc::spirv {
namespace {

constexpr uint32_t HeaderWords = 5;
/// The specification's universal limit.
constexpr Id MaxBound = 4194303;

Error errorAt(size_t Word, const Twine &Problem) {
  return createStringError("malformed SPIR-V at word " + Twine(Word) + ": " +
                           Problem);
}

class Reader {
public:
  Expected<Module> read(std::vector<uint32_t> Words);

private:
  Error readHeader(ArrayRef<uint32_t> Words);
  static spv_result_t onInstruction(void *Self,
                                    const spv_parsed_instruction_t *Parsed);
  std::string define(const Instruction &I);
  Instructions *listFor(Op Opcode);
  Instructions *listInFunction(Op Opcode);
  size_t blockLength() const;
  Error checkUses() const;

  Module M;
  ArrayRef<uint32_t> Binary;
  uint32_t Offset = HeaderWords;
  std::string Problem;
  BitVector Defined;
  /// The section that is being filled. Sections are members in their order.
  Instructions *Section = &M.Capabilities;
  enum { Outside, InHeader, InBlock, AfterBlock } Place = Outside;
};

} // namespace

static Instructions &sectionFor(Module &M, Op Opcode) {
  switch (Opcode) {
  case Op::OpCapability:
    return M.Capabilities;
  case Op::OpExtension:
    return M.Extensions;
  case Op::OpExtInstImport:
    return M.ExtInstImports;
  case Op::OpMemoryModel:
  case Op::OpSamplerImageAddressingModeNV:
    return M.MemoryModel;
  case Op::OpEntryPoint:
    return M.EntryPoints;
  case Op::OpExecutionMode:
  case Op::OpExecutionModeId:
    return M.ExecutionModes;
  case Op::OpString:
  case Op::OpSourceExtension:
  case Op::OpSource:
  case Op::OpSourceContinued:
  case Op::OpName:
  case Op::OpMemberName:
  case Op::OpModuleProcessed:
    return M.Debug;
  case Op::OpDecorate:
  case Op::OpMemberDecorate:
  case Op::OpDecorationGroup:
  case Op::OpGroupDecorate:
  case Op::OpGroupMemberDecorate:
  case Op::OpDecorateId:
  case Op::OpDecorateString:
  case Op::OpMemberDecorateString:
    return M.Annotations;
  default:
    return M.Globals;
  }
}

static bool mayStandAnywhere(Op Opcode) {
  return Opcode == Op::OpLine || Opcode == Op::OpNoLine ||
         Opcode == Op::OpExtInst;
}

/// Looks ahead from a label, as growing a block would take much of the time.
size_t Reader::blockLength() const {
  size_t Length = 0;
  for (size_t At = Offset; At < Binary.size();
       At += Binary[At] >> spv::WordCountShift) {
    ++Length;
    if (isTerminator(static_cast<Op>(Binary[At] & spv::OpCodeMask)))
      break;
  }
  return Length;
}

/// Returns null for an instruction that cannot stand here.
Instructions *Reader::listInFunction(Op Opcode) {
  Function &F = M.Functions.back();
  if (Opcode == Op::OpFunction || &sectionFor(M, Opcode) != &M.Globals)
    return nullptr;
  if (Place == InBlock) {
    if (Opcode == Op::OpLabel || Opcode == Op::OpFunctionEnd ||
        Opcode == Op::OpFunctionParameter)
      return nullptr;
    if (isTerminator(Opcode))
      Place = AfterBlock;
    return &F.Blocks.back().Body;
  }
  if (Opcode == Op::OpLabel) {
    Place = InBlock;
    Instructions &Body = F.Blocks.emplace_back().Body;
    Body.reserve(blockLength());
    return &Body;
  }
  if (Opcode == Op::OpFunctionEnd) {
    Place = Outside;
    return &F.Footer;
  }
  if (Place == InHeader)
    return Opcode == Op::OpFunctionParameter || mayStandAnywhere(Opcode)
               ? &F.Header
               : nullptr;
  return mayStandAnywhere(Opcode) ? &F.Blocks.back().Body : nullptr;
}

Instructions *Reader::listFor(Op Opcode) {
  if (Place != Outside)
    return listInFunction(Opcode);
  if (Opcode == Op::OpFunction) {
    Place = InHeader;
    return &M.Functions.emplace_back().Header;
  }
  if (!M.Functions.empty())
    return mayStandAnywhere(Opcode) ? &M.Functions.back().Footer : nullptr;
  Instructions *Next = &sectionFor(M, Opcode);
  if (Next < Section || isTerminator(Opcode) || Opcode == Op::OpLabel ||
      Opcode == Op::OpFunctionParameter || Opcode == Op::OpFunctionEnd)
    return nullptr;
  return Section = Next;
}

std::string Reader::define(const Instruction &I) {
  Id Result = I.result();
  if (!Result)
    return "";
  if (Result >= M.Bound)
    return "id " + std::to_string(Result) + " is not below the bound " +
           std::to_string(M.Bound);
  // The decoder has refused an id that is defined twice.
  Defined.set(Result);
  return "";
}

spv_result_t Reader::onInstruction(void *Self,
                                   const spv_parsed_instruction_t *Parsed) {
  Reader &R = *static_cast<Reader *>(Self);
  if (Instructions *List = R.listFor(static_cast<Op>(Parsed->opcode)))
    R.Problem = R.define(List->emplace_back(*Parsed, R.Offset));
  else
    R.Problem = std::string("Op") + spvOpcodeString(Parsed->opcode) +
                " is out of place";
  if (!R.Problem.empty())
    return SPV_REQUESTED_TERMINATION;
  R.Offset += Parsed->num_words;
  return SPV_SUCCESS;
}

Error Reader::readHeader(ArrayRef<uint32_t> Words) {
  M.SPIRVVersion = Words[1];
  M.Generator = Words[2];
  M.Bound = Words[3];
  M.Schema = Words[4];
  if (M.SPIRVVersion < version(1, 0) || M.SPIRVVersion > version(1, 6) ||
      M.SPIRVVersion & 0xff)
    return errorAt(1, "the version is not one of 1.0 to 1.6");
  if (M.Bound > MaxBound)
    return errorAt(3, "the id bound " + Twine(M.Bound) +
                          " is above the limit of " + Twine(MaxBound));
  Defined.resize(M.Bound);

  for (size_t At = HeaderWords; At < Words.size();) {
    uint32_t Count = Words[At] >> spv::WordCountShift;
    if (Count == 0)
      return errorAt(At, "an instruction has a word count of 0");
    if (Count > Words.size() - At)
      return errorAt(At, "the module is truncated within an instruction of " +
                             Twine(Count) + " words");
    At += Count;
  }
  return Error::success();
}

Error Reader::checkUses() const {
  const Instruction *User = nullptr;
  Id Missing = 0;
  M.forEach([&](const Instruction &I) {
    for (const Operand &O : I.operands()) {
      if (User || !O.isUse())
        continue;
      Missing = I.words()[O.Offset];
      if (Missing >= M.Bound || !Defined[Missing])
        User = &I;
    }
  });
  if (User)
    return errorAt(User->wordOffset(),
                   "id " + Twine(Missing) + " is not defined");
  return Error::success();
}

Expected<Module> Reader::read(std::vector<uint32_t> Words) {
  M.ByteSwapped = Words[0] != spv::MagicNumber;
  if (M.ByteSwapped)
    for (uint32_t &Word : Words)
      Word = byteswap(Word);
  if (Error E = readHeader(Words))
    return E;

  Binary = Words;
  ToolsDiagnostic Diagnostic;
  if (spvBinaryParse(makeContext().get(), this, Words.data(), Words.size(),
                     nullptr, onInstruction, &Diagnostic.Handle) != SPV_SUCCESS)
    return errorAt(Offset, Problem.empty() ? Diagnostic.message() : Problem);
  if (Place != Outside)
    return errorAt(Offset, "the module is truncated within a function");
  if (M.MemoryModel.empty())
    return errorAt(Offset, "the module has no memory model");
  if (Error E = checkUses())
    return E;
  return std::move(M);
}

bool isSPIRV(StringRef Bytes) {
  return Bytes.size() >= sizeof(uint32_t) &&
         (support::endian::read32le(Bytes.data()) == spv::MagicNumber ||
          support::endian::read32be(Bytes.data()) == spv::MagicNumber);
}

Expected<Module> read(StringRef Bytes) {
  size_t Count = Bytes.size() / sizeof(uint32_t);
  if (!isSPIRV(Bytes))
    return errorAt(0, "the magic number is missing");
  if (Count < HeaderWords)
    return errorAt(Count, "the module is truncated within its header");
  if (Bytes.size() % sizeof(uint32_t))
    return errorAt(Count, "the module is truncated within a word");
  std::vector<uint32_t> Words(Count);
  copy(Bytes, reinterpret_cast<char *>(Words.data()));
  return Reader().read(std::move(Words));
}

} // namespace gpucc::spirv
