// Describes the kernels a second time, in NonSemantic.ClspvReflection, for the
// hosts that were written for clspv.

#include "Builder.h"
#include <spirv/unified1/NonSemanticClspvReflection.h>

using namespace llvm;

namespace gpucc::vulkan {
namespace {

using Kind = NonSemanticClspvReflectionInstructions;

class Reflector {
public:
  explicit Reflector(Builder &Out)
      : Out(Out), S(Out.S), Set(Out.import("NonSemantic.ClspvReflection.5")) {}
  void describeKernel(const FunctionInterface &Kernel, Id Entry);
  void describeModule();

private:
  /// The operands are \p Before, then \p Numbers as constants, then \p After.
  Id add(Kind Instruction, Words Before, ArrayRef<uint32_t> Numbers,
         Words After = {});
  void describeArgument(const FunctionInterface &Kernel, Id Declaration,
                        uint32_t Index);

  Builder &Out;
  Shader &S;
  Id Set;
};

} // namespace

Id Reflector::add(Kind Instruction, Words Before, ArrayRef<uint32_t> Numbers,
                  Words After) {
  SmallVector<Word> Operands = {Set, literal(Instruction)};
  append_range(Operands, Before);
  for (uint32_t Number : Numbers)
    Operands.push_back(Out.word(Number));
  append_range(Operands, After);
  // They name the functions, so they follow them.
  Id Void = Out.type(Type::getVoidTy(S.IR.getContext())), New = Out.M.newId();
  Builder::append(Out.M.Functions.back().Footer, Op::OpExtInst, Void, New,
                  Operands);
  return New;
}

void Reflector::describeArgument(const FunctionInterface &Kernel,
                                 Id Declaration, uint32_t Index) {
  static constexpr Kind ByResource[] = {
      NonSemanticClspvReflectionArgumentStorageBuffer,
      NonSemanticClspvReflectionArgumentSampledImage,
      NonSemanticClspvReflectionArgumentStorageImage,
      NonSemanticClspvReflectionArgumentUniformTexelBuffer,
      NonSemanticClspvReflectionArgumentStorageTexelBuffer,
      NonSemanticClspvReflectionArgumentSampler,
      NonSemanticClspvReflectionArgumentPodPushConstant,
      NonSemanticClspvReflectionArgumentWorkgroup};
  const Parameter &P = Kernel.Arguments[Index];
  const Resource &Bound = *P.Bound;
  Kind Instruction = ByResource[size_t(Bound.Kind)];
  SmallVector<uint32_t> Numbers = {Index};
  if (Bound.isDescriptor())
    Numbers.append({Bound.Slot.Set, Bound.Slot.Binding});
  if (const TypeLayout &Type = S.Interface.typeOf(P); Type.isPlainData()) {
    Numbers.append({Bound.Offset, uint32_t(Type.Size)});
    if (Bound.isDescriptor())
      Instruction = NonSemanticClspvReflectionArgumentPodStorageBuffer;
  }
  for (const SpecializationConstant &C : Kernel.Constants)
    if (C.Kind == ConstantKind::LocalElements && C.Index == Index)
      Numbers.append({C.Id, uint32_t(S.Interface.pointeeSize(P))});
  Id Info =
      add(NonSemanticClspvReflectionArgumentInfo, Word(Out.string(P.Name)), {});
  add(Instruction, Word(Declaration), Numbers, Word(Info));
}

void Reflector::describeKernel(const FunctionInterface &Kernel, Id Entry) {
  Id Declaration = add(
      NonSemanticClspvReflectionKernel, {Entry, Out.string(Kernel.Symbol)},
      {uint32_t(Kernel.Arguments.size()), /*Flags=*/0}, Word(Out.string("")));
  for (uint32_t I = 0; I < Kernel.Arguments.size(); ++I)
    describeArgument(Kernel, Declaration, I);
  if (!Kernel.WorkGroupSize.empty())
    add(NonSemanticClspvReflectionPropertyRequiredWorkgroupSize,
        Word(Declaration), Kernel.WorkGroupSize);
}

void Reflector::describeModule() {
  std::map<ConstantKind, std::set<uint32_t>> Ids;
  std::map<DescriptorSlot, uint32_t> Samplers;
  for (const Kernel &K : S.Kernels) {
    for (const SpecializationConstant &C : K.Interface->Constants)
      Ids[C.Kind].insert(C.Id);
    for (const ConstantSampler &Sampler : K.Interface->Samplers)
      Samplers[Sampler.Slot] = Sampler.State & ~SamplerForIntegers;
  }
  for (auto [Constant, Instruction] :
       {std::pair(ConstantKind::WorkGroupSize,
                  NonSemanticClspvReflectionSpecConstantWorkgroupSize),
        {ConstantKind::GlobalOffset,
         NonSemanticClspvReflectionSpecConstantGlobalOffset},
        {ConstantKind::WorkDimensions,
         NonSemanticClspvReflectionSpecConstantWorkDim}})
    if (Ids.count(Constant))
      add(Instruction, {}, to_vector(Ids[Constant]));
  for (auto [Slot, State] : Samplers)
    add(NonSemanticClspvReflectionLiteralSampler, {},
        {Slot.Set, Slot.Binding, State});
}

void emitReflection(Builder &Out, const DenseMap<const Function *, Id> &Ids) {
  Out.requireExtension("SPV_KHR_non_semantic_info");
  Reflector R(Out);
  for (const Kernel &K : Out.S.Kernels)
    R.describeKernel(*K.Interface, Ids.lookup(K.IR));
  R.describeModule();
}

} // namespace gpucc::vulkan
