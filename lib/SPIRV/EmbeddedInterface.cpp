#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/Features.h"
#include "gpucc/SPIRV/Vulkan.h"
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

static std::vector<offload::Requirement> featuresOfShader(const Module &M) {
  // What the HIP runtime asks of any device.
  constexpr unsigned Release = 120;
  ModuleIndex Index(M);
  std::vector<offload::Requirement> All;
  for (const DeviceNeed &Need : vulkanNeeds(Index, analyze(Index), nullptr))
    if (Need.Kind != DeviceNeed::Extension && !Need.isCoreIn(Release))
      All.push_back({Need.Because, {Need.Name}});
  return All;
}

void embedManifest(Module &M, offload::Manifest Manifest) {
  Manifest.Requirements =
      M.MemoryModel[0].as<spv::MemoryModel>(1) == spv::MemoryModel::OpenCL
          ? optionalFeaturesOf(M)
          : featuresOfShader(M);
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
