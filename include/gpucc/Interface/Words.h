// A SPIR-V module as plain words, for the libraries that do without LLVM and so
// without the model in gpucc/SPIRV/Module.h.

#ifndef GPUCC_INTERFACE_WORDS_H
#define GPUCC_INTERFACE_WORDS_H

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace gpucc::words {

using Module = std::vector<uint32_t>;

inline constexpr unsigned VersionWord = 1, BoundWord = 3, HeaderWords = 5;

struct Instruction {
  const uint32_t *Words;

  uint32_t opcode() const { return *Words & 0xffff; }
  uint32_t size() const { return *Words >> 16; }
  /// The opcode is in word 0. Beyond the end, all words are zero.
  uint32_t operator[](unsigned Index) const {
    return Index < size() ? Words[Index] : 0;
  }
  std::string_view stringAt(unsigned Index) const;
  void appendTo(Module &Out) const {
    Out.insert(Out.end(), Words, Words + size());
  }
};

/// Leaves out a last word that is not whole.
Module fromBytes(std::string_view Bytes);

/// They refer to \p M. Nothing if one has a wrong length.
std::optional<std::vector<Instruction>> instructionsOf(const Module &M);

void emit(Module &Out, uint32_t Opcode, const std::vector<uint32_t> &Operands);

} // namespace gpucc::words

#endif
