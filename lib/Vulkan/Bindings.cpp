// Gives each argument of each kernel its place, and records it in the
// interface.
//
// Argument N is at set 0, binding N, unless the source says otherwise. Gathered
// plain data takes the descriptor of its first member, so no other one moves.
//
// Needs the kernels' interface, and for the limits, their memory lowered.
// Leaves the IR as it is.

#include "Shader.h"
#include "gpucc/Device/Vulkan.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc::vulkan {

static ResourceKind kindOf(const TypeLayout &Type, PlainData Placement) {
  switch (Type.Kind) {
  case TypeKind::Pointer:
    return Type.Space == AddressSpace::Local ? ResourceKind::Workgroup
                                             : ResourceKind::StorageBuffer;
  case TypeKind::Image:
    if (StringRef(Type.Name).ends_with("image1d_buffer_t"))
      return Type.ReadOnly ? ResourceKind::UniformTexelBuffer
                           : ResourceKind::StorageTexelBuffer;
    return Type.ReadOnly ? ResourceKind::SampledImage
                         : ResourceKind::StorageImage;
  case TypeKind::Sampler:
    return ResourceKind::Sampler;
  default:
    return Placement == PlainData::PushConstants ? ResourceKind::PushConstant
                                                 : ResourceKind::StorageBuffer;
  }
}

static void matchArguments(Kernel &K) {
  Argument *Next = K.IR->arg_begin();
  for (const Parameter &P : K.Interface->Arguments)
    K.Arguments.push_back(
        P.Passing != PassingKind::Ignored && Next != K.IR->arg_end() ? Next++
                                                                     : nullptr);
}

/// For the HIP runtime, the interface has the places already.
static void layOutArgumentBlocks(Shader &S) {
  constexpr uint32_t UsualBlock = 256;
  for (uint32_t I = 0; I < 3; ++I) {
    uint32_t Default = I ? 1 : UsualBlock;
    S.Constants[offload::WorkGroupSize + I] = {
        std::string("work-group-size-") + "xyz"[I], Default};
    S.Constants[offload::BlockSize + I] = {
        std::string("block-size-") + "xyz"[I], Default};
  }
  S.Constants[offload::DynamicSharedBytes] = {"dynamic-shared-bytes", 1};
  S.Constants[offload::HardwareWarps] = {"hardware-warps", 1};

  for (offload::Kernel &Launch : S.HIP->Kernels) {
    Kernel *K = S.kernelOf(*S.IR.getFunction(Launch.Symbol));
    if (!K)
      continue;
    K->Launch = &Launch;
    Launch.HiddenOffset =
        alignTo(S.Interface.argumentBytes(*K->Interface), sizeof(uint64_t));
    size_t Pointers = Launch.Hidden.size() -
                      Launch.takes(offload::HiddenArgument::SharedMemory);
    Launch.ArgumentBytes = Launch.HiddenOffset + Pointers * sizeof(uint64_t);
  }
}

static void bindArguments(Shader &S, Kernel &K) {
  std::optional<DescriptorSlot> Gathered;
  uint64_t End = 0;
  for (auto [Index, P] : enumerate(K.Interface->Arguments)) {
    const TypeLayout &Type = S.Interface.typeOf(P);
    if (Type.Kind == TypeKind::Opaque ||
        (Type.Kind == TypeKind::Image &&
         (StringRef(Type.Name).contains("msaa") ||
          StringRef(Type.Name).contains("depth"))))
      S.Diags.error(*K.IR, "a Vulkan shader cannot take argument '" + P.Name +
                               "' (" + P.TypeName + ")");

    Resource &Bound = P.Bound.emplace();
    Bound.Kind = kindOf(Type, S.Opts.Arguments);
    if (Bound.isDescriptor())
      Bound.Slot = P.Requested.value_or(DescriptorSlot{0, uint32_t(Index)});
    if (Bound.Kind == ResourceKind::Workgroup)
      S.requireConstant(K, ConstantKind::LocalElements, Index);
    if (!Type.isPlainData() || S.Opts.Arguments == PlainData::Separate)
      continue;
    Gathered = Bound.Slot = Gathered.value_or(Bound.Slot);
    Bound.Offset = alignTo(End, Type.Align);
    End = Bound.Offset + Type.Size;
  }
}

/// Before Vulkan 1.3, specialisation constants size all of a module's entry
/// points or none.
static void chooseWorkGroupSizes(Shader &S) {
  auto IsRequired = [](const Kernel &K) {
    return !K.Interface->WorkGroupSize.empty();
  };
  bool CanDiffer =
      all_of(S.Kernels, IsRequired) ||
      (S.Target.base().Release >= 130 && S.mayHave("maintenance4"));
  for (Kernel &K : reverse(S.Kernels)) {
    K.HasFixedSize = IsRequired(K) && CanDiffer;
    for (uint32_t I = 0; I < 3 && !K.HasFixedSize; ++I) {
      S.requireConstant(K, ConstantKind::WorkGroupSize, I);
      if (IsRequired(K))
        S.Constants[I].Default = K.Interface->WorkGroupSize[I];
    }
  }
}

static uint64_t numberIn(const MDNode &Node, unsigned Index) {
  const auto *Number =
      Index < Node.getNumOperands()
          ? mdconst::dyn_extract_or_null<ConstantInt>(Node.getOperand(Index))
          : nullptr;
  return Number ? Number->getLimitedValue() : 0;
}

/// The front end notes where the attribute is, if it is in the kernel's file.
static void reportAtSubGroupSize(Shader &S, const Kernel &K,
                                 const Twine &Fault) {
  SourcePlace Place = SourcePlace::of(*K.IR);
  const MDNode *At = K.IR->getMetadata("gpucc.sub_group_size_at");
  if (!Place || !At)
    return S.Diags.error(*K.IR, Fault);
  Place.Line = numberIn(*At, 0);
  Place.Column = numberIn(*At, 1);
  S.Diags.report(Severity::Error, Place, Fault);
}

/// No execution mode says this in a shader: the host has to ask for it.
static void recordSubGroupSize(Shader &S, const Kernel &K) {
  constexpr uint64_t MaxSize = 128;
  const MDNode *Node = K.IR->getMetadata("intel_reqd_sub_group_size");
  if (!Node)
    return;
  uint64_t Size = numberIn(*Node, 0);
  if (!isPowerOf2_64(Size) || Size > MaxSize)
    return reportAtSubGroupSize(S, K,
                                "kernel '" + K.Interface->Name +
                                    "' requires sub-groups of " + Twine(Size) +
                                    ", and Vulkan's are a power of two up to " +
                                    Twine(MaxSize));
  K.Interface->SubGroupSize = Size;
  if (!S.Target.profile())
    return;
  if (std::string Fault = unmetSubGroupSize(*K.Interface, *S.Target.profile());
      !Fault.empty())
    reportAtSubGroupSize(S, K, Fault);
}

PreservedAnalyses AssignBindingsPass::run(Module &, ModuleAnalysisManager &) {
  // A shader calls nothing outside itself.
  erase_if(S.Interface.Functions, [&](const FunctionInterface &F) {
    const Function *IR = S.IR.getFunction(F.Symbol);
    return !F.IsKernel || !IR || IR->isDeclaration();
  });
  for (FunctionInterface &F : S.Interface.Functions)
    matchArguments(
        S.Kernels.emplace_back(Kernel{S.IR.getFunction(F.Symbol), &F}));
  for (const Function &F : S.IR)
    if (isKernel(F) && !F.isDeclaration() && !S.kernelOf(F))
      S.Diags.error(F, "kernel " + quotedName(F.getName()) +
                           " has no interface to bind its arguments by; "
                           "compile it from source");
  if (S.HIP) {
    layOutArgumentBlocks(S);
    return PreservedAnalyses::all();
  }
  S.Interface.IsVulkan = true;
  if (S.Kernels.empty() && !S.Diags.hasErrors())
    S.Diags.error("a Vulkan module needs a kernel; compile a library with -c, "
                  "and link it to the kernels that call it");

  chooseWorkGroupSizes(S);
  for (Kernel &K : S.Kernels) {
    bindArguments(S, K);
    recordSubGroupSize(S, K);
  }
  if (S.Opts.GlobalOffset)
    for (Kernel &K : S.Kernels)
      for (uint32_t I = 0; I < 3; ++I)
        S.requireConstant(K, ConstantKind::GlobalOffset, I);
  return PreservedAnalyses::all();
}

PreservedAnalyses CheckLimitsPass::run(Module &, ModuleAnalysisManager &) {
  constexpr uint32_t GuaranteedPushBytes = 128;
  // The HIP runtime checks each launch.
  if (S.HIP)
    return PreservedAnalyses::all();
  for (const Kernel &K : S.Kernels) {
    if (S.Target.profile()) {
      for (const std::string &Fault :
           exceededLimits(S.Interface, *K.Interface, *S.Target.profile()))
        S.Diags.error(*K.IR, Fault);
    } else if (uint32_t Bytes = pushConstantBytes(S.Interface, *K.Interface);
               Bytes > GuaranteedPushBytes) {
      S.Diags.report(
          Severity::Warning, SourcePlace::of(*K.IR),
          "kernel '" + K.Interface->Name + "' has " + Twine(Bytes) +
              " bytes of push constants, and Vulkan guarantees only " +
              Twine(GuaranteedPushBytes) +
              "; name the device with "
              "--device-profile=, or use --pod-args=buffer");
    }
  }
  return PreservedAnalyses::all();
}

} // namespace gpucc::vulkan
