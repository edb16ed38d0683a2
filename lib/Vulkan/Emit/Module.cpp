// The module around the functions: entry points, execution modes, requirements.

#include "Builder.h"
#include "gpucc/SPIRV/Translator.h"
#include "gpucc/SPIRV/Vulkan.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using spv::ExecutionMode;

namespace gpucc::vulkan {

static void emitWorkGroupSize(Builder &Out, const Kernel &K, Id Entry) {
  const std::vector<uint32_t> &Size = K.Interface->WorkGroupSize;
  spirv::Instructions &Modes = Out.M.ExecutionModes;
  if (K.HasFixedSize) {
    Builder::append(Modes, Op::OpExecutionMode, 0, 0,
                    {Entry, ExecutionMode::LocalSize, literal(Size[0]),
                     literal(Size[1]), literal(Size[2])});
    return;
  }
  Id X = Out.specializationConstant(0), Y = Out.specializationConstant(1),
     Z = Out.specializationConstant(2);
  // The built-in needs no feature, but holds for every entry point.
  if (any_of(Out.S.Kernels,
             [](const Kernel &Other) { return Other.HasFixedSize; })) {
    Builder::append(Modes, Op::OpExecutionModeId, 0, 0,
                    {Entry, ExecutionMode::LocalSizeId, X, Y, Z});
  } else if (&K == Out.S.Kernels.data()) {
    Out.decorate(Out.workGroupSize(),
                 {spv::Decoration::BuiltIn, spv::BuiltIn::WorkgroupSize});
  }
}

/// Without these modes a driver may assume that there is no NaN, flush
/// denormals, and round towards zero. Nearly every device has the first, so it
/// is asked for wherever it is allowed; the others need a profile's word.
static void emitFloatControls(Builder &Out, Id Entry, unsigned Widths) {
  const Shader &S = Out.S;
  constexpr StringLiteral Extension = "SPV_KHR_float_controls";
  auto Add = [&](ExecutionMode Mode, Capability Needs, bool OnTrust) {
    if (!S.Target.allows(Needs) || !S.Target.allowsExtension(Extension))
      return;
    const std::optional<DeviceProfile> &Device = S.Target.profile();
    unsigned Chosen = Device ? spirv::widthsFor(Mode, Widths, Widths, *Device)
                      : OnTrust ? Widths
                                : 0;
    for (uint32_t Bits : {16, 32, 64})
      if (Chosen & Bits) {
        Out.requireExtension(Extension);
        Builder::append(Out.M.ExecutionModes, Op::OpExecutionMode, 0, 0,
                        {Entry, Mode, literal(Bits)});
      }
  };
  if (!S.Math.FiniteOnly)
    Add(ExecutionMode::SignedZeroInfNanPreserve,
        Capability::SignedZeroInfNanPreserve, /*OnTrust=*/true);
  if (!S.Math.FlushDenormals)
    Add(ExecutionMode::DenormPreserve, Capability::DenormPreserve,
        /*OnTrust=*/false);
  Add(ExecutionMode::RoundingModeRTE, Capability::RoundingModeRTE,
      /*OnTrust=*/false);
}

/// Vulkan has no module without one.
static void emitEmptyEntryPoint(Builder &Out) {
  spirv::Module &M = Out.M;
  Id Void = Out.type(Type::getVoidTy(Out.S.IR.getContext())), Entry = M.newId();
  spirv::Function &F = M.Functions.emplace_back();
  Builder::append(F.Header, Op::OpFunction, Void, Entry,
                  {{SPV_OPERAND_TYPE_FUNCTION_CONTROL, 0},
                   Out.unique(Op::OpTypeFunction, 0, Word(Void))});
  spirv::Instructions &Body = F.Blocks.emplace_back().Body;
  Builder::append(Body, Op::OpLabel, 0, M.newId(), {});
  Body.emplace_back(Op::OpReturn);
  F.Footer.emplace_back(Op::OpFunctionEnd);
  Builder::append(
      M.EntryPoints, Op::OpEntryPoint, 0, 0,
      {{SPV_OPERAND_TYPE_EXECUTION_MODEL, spv::ExecutionModel::GLCompute},
       Entry})
      .add("gpucc.nothing");
  Builder::append(
      M.ExecutionModes, Op::OpExecutionMode, 0, 0,
      {Entry, ExecutionMode::LocalSize, literal(1), literal(1), literal(1)});
}

spirv::Module emitModule(Shader &S) {
  Builder Out(S);
  spirv::Module &M = Out.M;
  Out.require(Capability::Shader);
  if (S.HIP) {
    Out.require(Capability::PhysicalStorageBufferAddresses);
    Out.requireExtension("SPV_KHR_physical_storage_buffer");
  }
  // A module of a HIP program may have only variables.
  if (S.Kernels.empty())
    emitEmptyEntryPoint(Out);
  Builder::append(M.MemoryModel, Op::OpMemoryModel, 0, 0,
                  {{SPV_OPERAND_TYPE_ADDRESSING_MODEL,
                    S.HIP ? spv::AddressingModel::PhysicalStorageBuffer64
                          : spv::AddressingModel::Logical},
                   {SPV_OPERAND_TYPE_MEMORY_MODEL, spv::MemoryModel::GLSL450}});
  for (const Variable &V : S.Variables)
    if (V.Storage == StorageClass::StorageBuffer)
      Out.variable(V, M.Globals);
  for (const auto &[SpecId, Info] : S.Constants)
    Out.specializationConstant(SpecId);

  DenseMap<const Function *, Id> Ids;
  for (const auto &[F, Shape] : S.Structures)
    Ids[F] = M.newId();
  unsigned Widths = 0;
  for (const auto &[F, Shape] : S.Structures)
    Widths |= emitFunction(Out, *F, Shape, Ids);
  for (const Kernel &K : S.Kernels) {
    Builder::append(
        M.EntryPoints, Op::OpEntryPoint, 0, 0,
        {{SPV_OPERAND_TYPE_EXECUTION_MODEL, spv::ExecutionModel::GLCompute},
         Ids[K.IR]})
        .add(K.Interface->Symbol);
    emitWorkGroupSize(Out, K, Ids[K.IR]);
    emitFloatControls(Out, Ids[K.IR], Widths);
  }
  if (S.Opts.ClspvReflection)
    emitReflection(Out, Ids);
  std::stable_partition(M.Debug.begin(), M.Debug.end(),
                        [](auto &I) { return I.opcode() == Op::OpString; });

  DenseSet<Id> WithSubGroups = spirv::subGroupKernels(spirv::ModuleIndex(M));
  for (const Kernel &K : S.Kernels)
    K.Interface->UsesSubGroups = WithSubGroups.contains(Ids[K.IR]);
  spirv::askForReconvergence(M, WithSubGroups, S.Target);
  spirv::listInterfaces(M);
  spirv::declareRequirements(M);
  return std::move(M);
}

} // namespace gpucc::vulkan
