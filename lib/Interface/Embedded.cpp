#include "gpucc/Interface/Embedded.h"
#include <spirv/unified1/spirv.h>

namespace gpucc {

std::vector<std::string> cutIntoPieces(const DocumentKind &Kind,
                                       std::string_view Text) {
  constexpr size_t PieceSize = 65000;
  size_t Count = (Text.size() + PieceSize - 1) / PieceSize;
  std::vector<std::string> Pieces(Count, std::string(Kind.Label));
  for (size_t I = 0; I < Count; ++I) {
    Pieces[I] +=
        " " + std::to_string(I + 1) + "/" + std::to_string(Count) + " ";
    Pieces[I] += Text.substr(I * PieceSize, PieceSize);
  }
  return Pieces;
}

static bool consume(std::string_view &Text, std::string_view Prefix) {
  bool IsThere = Text.substr(0, Prefix.size()) == Prefix;
  Text.remove_prefix(IsThere ? Prefix.size() : 0);
  return IsThere;
}

Result<std::vector<std::string>>
joinPieces(const DocumentKind &Kind,
           const std::vector<std::string_view> &Strings) {
  Failure Gap = {damagedFormat(std::string(Kind.Noun), "a piece is missing")};
  std::vector<std::string> Documents;
  size_t Next = 1;
  for (std::string_view Text : Strings) {
    if (!consume(Text, Kind.Label) || !consume(Text, " "))
      continue;
    std::string Number = std::to_string(Next);
    if (!consume(Text, Number + "/") || Text.find(' ') == Text.npos)
      return Gap;
    if (Next == 1)
      Documents.emplace_back();
    Documents.back() += Text.substr(Text.find(' ') + 1);
    Next = consume(Text, Number + " ") ? 1 : Next + 1;
  }
  if (Next != 1)
    return Gap;
  return Documents;
}

Result<std::vector<std::string>> embeddedDocuments(const DocumentKind &Kind,
                                                   const words::Module &M) {
  auto All = words::instructionsOf(M);
  if (!All)
    return Failure{
        damagedFormat("SPIR-V module", "an instruction has a wrong length")};
  std::vector<std::string_view> Strings;
  for (words::Instruction I : *All)
    if (I.opcode() == SpvOpString)
      Strings.push_back(I.stringAt(2));
  return joinPieces(Kind, Strings);
}

} // namespace gpucc
