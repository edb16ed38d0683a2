#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/Features.h"
#include "gpucc/Support/Expected.h"

using namespace llvm;

namespace gpucc::spirv {

static void embed(Module &M, const DocumentKind &Kind, StringRef Text) {
  Instructions Strings;
  for (const std::string &Piece : cutIntoPieces(Kind, Text))
    Strings.emplace_back(Op::OpString)
        .add(SPV_OPERAND_TYPE_RESULT_ID, M.newId())
        .add(Piece);
  M.Debug.insert(M.Debug.begin(), Strings.begin(), Strings.end());
}

void embedInterface(Module &M, StringRef JSON) {
  embed(M, InterfaceDocument, JSON);
}

void embedManifest(Module &M, offload::Manifest Manifest) {
  Manifest.Requirements = optionalFeaturesOf(M);
  embed(M, offload::ManifestDocument, toJSON(Manifest));
}

Expected<std::vector<std::string>> embeddedInterfaces(const Module &M) {
  std::vector<std::string_view> Strings;
  for (const Instruction &I : M.Debug)
    if (I.opcode() == Op::OpString)
      Strings.emplace_back(I.string(1));
  return expected(joinPieces(InterfaceDocument, Strings));
}

} // namespace gpucc::spirv
