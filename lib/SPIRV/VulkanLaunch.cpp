// Makes a module ready for one Vulkan device, and tells the launcher what only
// its instructions show.

#include "gpucc/SPIRV/Validator.h"
#include "gpucc/SPIRV/Views.h"
#include "gpucc/SPIRV/Vulkan.h"

using namespace llvm;

namespace gpucc::spirv {

static void askForDenormalDoubles(Module &M, FloatWidths Used,
                                  const DeviceProfile &Device) {
  constexpr auto Mode = spv::ExecutionMode::DenormPreserve;
  constexpr StringLiteral Extension = "SPV_KHR_float_controls";
  FloatWidths Widths = widthsFor(Mode, Used & 64, Used, Device);
  if (!Widths)
    return;
  DenseMap<Id, FloatWidths> Asked;
  for (const Instruction &I : M.ExecutionModes)
    if (I.as<spv::ExecutionMode>(1) == Mode)
      Asked[I[0]] |= I[2];
  for (const Instruction &Entry : M.EntryPoints)
    for (unsigned Width : {16, 32, 64})
      if (Width & Widths & ~Asked.lookup(Entry[1]))
        M.ExecutionModes.emplace_back(Op::OpExecutionMode)
            .add(SPV_OPERAND_TYPE_ID, Entry[1])
            .add(SPV_OPERAND_TYPE_EXECUTION_MODE, uint32_t(Mode))
            .add(SPV_OPERAND_TYPE_LITERAL_INTEGER, Width);
  if (none_of(M.Extensions,
              [&](const Instruction &I) { return I.string(0) == Extension; }))
    M.Extensions.emplace_back(Op::OpExtension).add(Extension);
  declareRequirements(M);
}

/// Of an image or a sampler that has been loaded from its variable.
static std::optional<DescriptorSlot> slotOf(const ModuleIndex &Index,
                                            Id Handle) {
  const Instruction &Load = Index.definition(Handle);
  if (Load.opcode() != Op::OpLoad)
    return std::nullopt;
  auto Set = Index.decoration(Load[2], spv::Decoration::DescriptorSet),
       Binding = Index.decoration(Load[2], spv::Decoration::Binding);
  if (!Set || !Binding)
    return std::nullopt;
  return DescriptorSlot{(*Set->Source)[Set->FirstArgument],
                        (*Binding->Source)[Binding->FirstArgument]};
}

/// A function that has an image has been inlined into its kernel.
static void noteSamplings(const ModuleIndex &Index, const Function &Kernel,
                          vulkan::FittedModule::EntryPoint &Entry) {
  for (const Block &B : Kernel.Blocks)
    for (const Instruction &I : B.Body)
      if (I.opcode() == Op::OpSampledImage)
        if (auto Image = slotOf(Index, I[2]), Sampler = slotOf(Index, I[3]);
            Image && Sampler)
          Entry.SamplersOfImages[*Image].insert(*Sampler);
}

Expected<vulkan::FittedModule> fitToDevice(Module M,
                                           const DeviceProfile &Device) {
  // A Vulkan driver checks nothing, and may do anything with a wrong module.
  TargetEnvironment Target;
  Target.narrowTo({std::nullopt, Device});
  DenseSet<Id> WithSubGroups;
  FloatWidths Used = 0;
  {
    ModuleIndex Index(M);
    if (std::vector<Mismatch> Faults = check(M, analyze(Index), Target);
        !Faults.empty())
      return createStringError(
          "the module needs " + Faults[0].What + ", which " + Target.name() +
          " lacks; compile it with that device's --device-profile=");
    WithSubGroups = subGroupKernels(Index);
    Used = floatsComputedWith(Index);
  }
  askForReconvergence(M, WithSubGroups, Target);
  askForDenormalDoubles(M, Used, Device);
  if (Error E = checkValid(M, Target.validator(M.SPIRVVersion)))
    return E;

  ModuleIndex Index(M);
  vulkan::FittedModule Fitted = {toWords(M)};
  for (const DeviceNeed &Need : vulkanNeeds(Index, analyze(Index), nullptr))
    if (Need.Kind != DeviceNeed::Property)
      Fitted.Needs.insert(Need.Name);
  for (const Instruction &I : M.EntryPoints) {
    vulkan::FittedModule::EntryPoint &Entry = Fitted.Entries[I.string(2).str()];
    Entry.UsesSubGroups = WithSubGroups.contains(I[1]);
    noteSamplings(Index, *Index.function(I[1]), Entry);
  }
  return Fitted;
}

} // namespace gpucc::spirv
