// An editable model of a SPIR-V module.
//
// Instructions keep their words, so that writing gives back what was read, and
// know the kind of each operand. They are grouped by the sections of the
// specification's logical layout, and into functions and blocks.

#ifndef GPUCC_SPIRV_MODULE_H
#define GPUCC_SPIRV_MODULE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <spirv-tools/libspirv.h>
#include <spirv/unified1/spirv.hpp11>
#include <vector>

namespace gpucc::spirv {

using Id = uint32_t;
using spv::Op;

/// As in a module's header: 0x00010400 is 1.4.
using Version = uint32_t;
constexpr Version version(unsigned Major, unsigned Minor) {
  return Major << 16 | Minor << 8;
}
std::string versionName(Version V);

struct Operand {
  /// The position and the length, in the instruction's words.
  uint16_t Offset;
  uint16_t Size;
  spv_operand_type_t Kind;

  /// A reference to an id, as opposed to the result or a literal.
  bool isUse() const;
};

class Instruction {
public:
  explicit Instruction(Op Opcode) : Opcode(Opcode) {}
  Instruction(const spv_parsed_instruction_t &Parsed, uint32_t WordOffset);

  Op opcode() const { return Opcode; }
  /// Zero if there is none.
  Id type() const;
  Id result() const;
  /// Where the instruction was read from, in words; zero for a new one.
  uint32_t wordOffset() const { return WordOffset; }

  /// All operands, including the type and the result.
  llvm::ArrayRef<Operand> operands() const { return Operands; }
  size_t size() const { return Operands.size(); }
  /// The ids that the operands from \p First on refer to.
  llvm::SmallVector<Id> uses(size_t First = 0) const;
  /// The words after the opcode.
  llvm::ArrayRef<uint32_t> words() const { return Words; }
  /// The first word of an operand.
  uint32_t operator[](size_t Index) const {
    return Words[Operands[Index].Offset];
  }
  template <typename Enum> Enum as(size_t Index) const {
    return static_cast<Enum>((*this)[Index]);
  }
  /// A literal of one or two words.
  uint64_t number(size_t Index) const;
  llvm::StringRef string(size_t Index) const;

  void setOpcode(Op New) { Opcode = New; }
  void set(size_t Index, uint32_t Word) {
    Words[Operands[Index].Offset] = Word;
  }
  Instruction &add(spv_operand_type_t Kind, uint32_t Word);
  Instruction &add(llvm::StringRef Text);
  /// Keeps the first \p Count operands.
  void truncate(size_t Count);

private:
  Op Opcode;
  uint32_t WordOffset = 0;
  llvm::SmallVector<uint32_t, 6> Words;
  llvm::SmallVector<Operand, 5> Operands;
};

using Instructions = std::vector<Instruction>;

struct Block {
  /// From the label to the terminator, and any line information after that.
  Instructions Body;

  Id label() const { return Body.front().result(); }
  const Instruction &terminator() const;
  /// The loop or selection merge, or null.
  const Instruction *merge() const;
  llvm::SmallVector<const Instruction *> phis() const;
  llvm::SmallVector<Id> successors() const;
};

struct Function {
  /// OpFunction and its parameters, with any line information.
  Instructions Header;
  /// Empty for an imported function.
  std::vector<Block> Blocks;
  /// OpFunctionEnd, and the line or non-semantic information that follows it.
  Instructions Footer;

  const Instruction &definition() const { return Header.front(); }
  Id id() const { return definition().result(); }
  llvm::SmallVector<const Instruction *> parameters() const;
};

struct Module {
  Version SPIRVVersion = version(1, 0);
  uint32_t Generator = 0;
  Id Bound = 1;
  uint32_t Schema = 0;
  /// The module was stored in the other byte order, and is written so too.
  bool ByteSwapped = false;

  Instructions Capabilities, Extensions, ExtInstImports, MemoryModel;
  Instructions EntryPoints, ExecutionModes;
  /// Strings and sources, then names, then processing notes.
  Instructions Debug;
  Instructions Annotations;
  /// Types, constants and variables.
  Instructions Globals;
  std::vector<Function> Functions;

  Id newId() { return Bound++; }
  /// Visits the lists of instructions in their order in the binary.
  void forEachList(llvm::function_ref<void(Instructions &)> Visit);
  void forEach(llvm::function_ref<void(const Instruction &)> Visit) const;
};

bool isTerminator(Op Opcode);
bool isSPIRV(llvm::StringRef Bytes);

/// Reads a module of either byte order. An error names the word where the
/// module stops making sense. In a module that is read, every id that is used
/// is defined, once.
llvm::Expected<Module> read(llvm::StringRef Bytes);

/// The module's words, in this machine's byte order.
std::vector<uint32_t> toWords(const Module &M);
/// The module's bytes, in the order in which it was read.
std::string write(const Module &M);

} // namespace gpucc::spirv

#endif
