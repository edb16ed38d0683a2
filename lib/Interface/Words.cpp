#include "gpucc/Interface/Words.h"
#include <algorithm>

namespace gpucc::words {

std::string_view Instruction::stringAt(unsigned Index) const {
  if (Index >= size())
    return {};
  std::string_view Rest(reinterpret_cast<const char *>(Words + Index),
                        sizeof *Words * (size() - Index));
  return Rest.substr(0, Rest.find('\0'));
}

Module fromBytes(std::string_view Bytes) {
  Module M(Bytes.size() / sizeof(uint32_t));
  std::copy_n(Bytes.begin(), M.size() * sizeof(uint32_t),
              reinterpret_cast<char *>(M.data()));
  return M;
}

std::optional<std::vector<Instruction>> instructionsOf(const Module &M) {
  if (M.size() < HeaderWords)
    return std::nullopt;
  std::vector<Instruction> All;
  for (size_t At = HeaderWords; At < M.size(); At += All.back().size())
    if (uint32_t Size = All.emplace_back(Instruction{&M[At]}).size();
        !Size || Size > M.size() - At)
      return std::nullopt;
  return All;
}

void emit(Module &Out, uint32_t Opcode, const std::vector<uint32_t> &Operands) {
  Out.push_back((Operands.size() + 1) << 16 | Opcode);
  Out.insert(Out.end(), Operands.begin(), Operands.end());
}

} // namespace gpucc::words
