// The execution modes that depend on the device: float controls, and
// reconvergence.

#include "gpucc/SPIRV/Views.h"
#include "gpucc/SPIRV/Vulkan.h"

using namespace llvm;
using spv::ExecutionMode;

namespace gpucc::spirv {

FloatWidths floatsComputedWith(const ModuleIndex &Index) {
  FloatWidths Widths = 0;
  for (const Function &F : Index.module().Functions)
    for (const Block &B : F.Blocks)
      for (const Instruction &I : B.Body)
        if (Type T = I.type() ? scalarTypeOf(Index, I.result()) : Type();
            T.Opcode == Op::OpTypeFloat)
          Widths |= T.Width;
  return Widths;
}

/// The sets of widths that have one setting of \p Mode on the device.
static SmallVector<FloatWidths, 3> tiedWidths(ExecutionMode Mode,
                                              const DeviceProfile &Device) {
  switch (Mode == ExecutionMode::SignedZeroInfNanPreserve ? Independence::All
          : Mode == ExecutionMode::DenormPreserve ||
                  Mode == ExecutionMode::DenormFlushToZero
              ? Device.DenormIndependence
              : Device.RoundingIndependence) {
  case Independence::None:
    return {16 | 32 | 64};
  case Independence::Only32Bit:
    return {32, 16 | 64};
  default:
    return {16, 32, 64};
  }
}

static std::string modeName(ExecutionMode Mode) {
  return operandRules(SPV_OPERAND_TYPE_EXECUTION_MODE).nameOf(uint32_t(Mode));
}

FloatWidths widthsFor(ExecutionMode Mode, FloatWidths Wanted, FloatWidths Used,
                      const DeviceProfile &Device) {
  FloatWidths Offered = 0, Chosen = 0;
  for (unsigned Width : {16, 32, 64})
    if (Device.has("shader" + modeName(Mode) + "Float" + std::to_string(Width)))
      Offered |= Width;
  for (FloatWidths Tied : tiedWidths(Mode, Device))
    if (Tied & Wanted && !(Tied & Used & ~Offered))
      Chosen |= Tied & Offered;
  return Chosen;
}

/// VUID-RuntimeSpirv-...-06289 to 06292.
std::vector<Mismatch> checkIndependence(const ModuleIndex &Index,
                                        const DeviceProfile &Device) {
  std::map<std::pair<ExecutionMode, Id>, FloatWidths> Asked;
  const Instructions &Modes = Index.module().ExecutionModes;
  auto HasWidth = [](const Instruction &I) {
    return is_contained(
        {ExecutionMode::DenormPreserve, ExecutionMode::DenormFlushToZero,
         ExecutionMode::RoundingModeRTE, ExecutionMode::RoundingModeRTZ},
        I.as<ExecutionMode>(1));
  };
  FloatWidths Used = floatsComputedWith(Index);
  for (const Instruction &I : make_filter_range(Modes, HasWidth))
    Asked[{I.as<ExecutionMode>(1), I[0]}] |= I[2];

  std::map<ExecutionMode, Mismatch> Faults;
  for (const Instruction &I : make_filter_range(Modes, HasWidth)) {
    auto Mode = I.as<ExecutionMode>(1);
    for (FloatWidths Tied : tiedWidths(Mode, Device))
      if (Tied & I[2] && Tied & Used & ~Asked[{Mode, I[0]}])
        Faults
            .try_emplace(Mode,
                         Mismatch{"independent float controls",
                                  modeName(Mode) + " on only some widths",
                                  "compile it with that device's profile"})
            .first->second.Users.push_back(&I);
  }
  std::vector<Mismatch> All;
  append_range(All, make_second_range(Faults));
  return All;
}

static bool isSubGroupBarrier(const ModuleIndex &Index, const Instruction &I) {
  if (I.opcode() != Op::OpControlBarrier)
    return false;
  std::optional<Constant> Scope = constantAt(Index, I[0]);
  return Scope && Scope->Bits == uint64_t(spv::Scope::Subgroup);
}

DenseSet<Id> subGroupKernels(const ModuleIndex &Index) {
  const Module &M = Index.module();
  DenseSet<Id> Direct, Kernels;
  for (const Instruction &I : M.Annotations)
    if (I.opcode() == Op::OpDecorate &&
        I.as<spv::Decoration>(1) == spv::Decoration::BuiltIn &&
        StringRef(operandRules(SPV_OPERAND_TYPE_BUILT_IN).nameOf(I[2]))
            .contains("Subgroup"))
      Direct.insert(I[0]);
  for (const Function &F : M.Functions)
    for (const Block &B : F.Blocks)
      for (const Instruction &I : B.Body)
        if (isSubGroupOperation(I.opcode()) || isSubGroupBarrier(Index, I))
          Direct.insert(F.id());
  if (!Direct.empty())
    for (const Instruction &Entry : M.EntryPoints)
      if (any_of(Index.reachableFrom(Entry[1]),
                 [&](Id Used) { return Direct.contains(Used); }))
        Kernels.insert(Entry[1]);
  return Kernels;
}

void askForReconvergence(Module &M, const DenseSet<Id> &Kernels,
                         const TargetEnvironment &Target) {
  constexpr std::pair<ExecutionMode, StringLiteral> Ways[] = {
      {ExecutionMode::MaximallyReconvergesKHR, "SPV_KHR_maximal_reconvergence"},
      {ExecutionMode::SubgroupUniformControlFlowKHR,
       "SPV_KHR_subgroup_uniform_control_flow"}};
  const auto *Way = find_if(
      Ways, [&](const auto &W) { return Target.offersExtension(W.second); });
  if (Way == std::end(Ways) || Kernels.empty() ||
      any_of(M.Extensions,
             [&](const Instruction &I) { return I.string(0) == Way->second; }))
    return;
  M.Extensions.emplace_back(Op::OpExtension).add(Way->second);
  for (const Instruction &Entry : M.EntryPoints)
    if (Kernels.contains(Entry[1]))
      M.ExecutionModes.emplace_back(Op::OpExecutionMode)
          .add(SPV_OPERAND_TYPE_ID, Entry[1])
          .add(SPV_OPERAND_TYPE_EXECUTION_MODE, uint32_t(Way->first));
}

} // namespace gpucc::spirv
