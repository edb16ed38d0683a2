#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gpucc::spirv {

/// A piece is "gpucc.interface <number>/<count> <text>".
static constexpr StringLiteral Prefix = "gpucc.interface ";
static constexpr size_t PieceSize = 65000;

void embedDocument(Module &M, StringRef Label, StringRef Text) {
  size_t Count = divideCeil(Text.size(), PieceSize);
  Instructions Pieces;
  for (size_t I = 0; I < Count; ++I)
    Pieces.emplace_back(Op::OpString)
        .add(SPV_OPERAND_TYPE_RESULT_ID, M.newId())
        .add((Label + Twine(I + 1) + "/" + Twine(Count) + " " +
              Text.substr(I * PieceSize, PieceSize))
                 .str());
  M.Debug.insert(M.Debug.begin(), Pieces.begin(), Pieces.end());
}

void embedInterface(Module &M, StringRef JSON) {
  embedDocument(M, Prefix, JSON);
}

Expected<std::vector<std::string>> embeddedInterfaces(const Module &M) {
  auto Damaged = [] {
    return createStringError(
        "the kernel interface is damaged: a piece is missing");
  };
  std::vector<std::string> Documents;
  size_t Next = 1;
  for (const Instruction &I : M.Debug) {
    StringRef Text = I.opcode() == Op::OpString ? I.string(1) : "";
    if (!Text.consume_front(Prefix))
      continue;
    size_t Number = 0, Count = 0;
    if (Text.consumeInteger(10, Number) || !Text.consume_front("/") ||
        Text.consumeInteger(10, Count) || !Text.consume_front(" ") ||
        Number != Next)
      return Damaged();
    if (Number == 1)
      Documents.emplace_back();
    Documents.back() += Text;
    Next = Number == Count ? 1 : Number + 1;
  }
  if (Next != 1)
    return Damaged();
  return Documents;
}

} // namespace gpucc::spirv
