// Reports, each at its line, what an AMD GPU has no code for.
//
// Left to the back end, these end in a message without a place, or in a kernel
// from which the call and all that follows it have been removed in silence.
//
// Needs the dead functions removed. Leaves the module as it is.

#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;

namespace gpucc::amdgpu {

/// The accelerators gave up the texture units in two steps.
ImageSupport imageSupportOf(StringRef Processor) {
  AMDGPU::IsaVersion ISA = AMDGPU::getIsaVersion(Processor.split(':').first);
  if (ISA.Major == 9 && ISA.Minor >= 4)
    return ImageSupport::None;
  return ISA.Major == 9 && ISA.Stepping == 0xa ? ImageSupport::Plain
                                               : ImageSupport::Mipmaps;
}

static ImageSupport imageSupportFor(const Function &F) {
  std::optional<Builtin> B = findBuiltinFor(F);
  if (!B || B->Group != BuiltinGroup::Image || B->HasForeignTypes)
    return ImageSupport::None;
  return F.arg_size() > 3 || B->Needs == spirv::Capability::ImageMipmap
             ? ImageSupport::Mipmaps
             : ImageSupport::Plain;
}

/// Comes before the device libraries, which define the image functions for
/// every processor.
PreservedAnalyses CheckImagesPass::run(Module &M,
                                       ModuleAnalysisManager &Analyses) {
  StringRef Processor = On.Machine.getTargetCPU();
  ImageSupport Has = imageSupportOf(Processor);
  auto IsRefused = [&](const Function &F) {
    return !F.use_empty() && imageSupportFor(F) > Has;
  };
  if (Has == ImageSupport::Mipmaps || none_of(M, IsRefused))
    return PreservedAnalyses::all();
  RemoveDeadFunctionsPass().run(M, Analyses);
  for (const Function &F : make_filter_range(M, IsRefused))
    reportAtUses(F,
                 "built-in " + quotedName(F.getName()) +
                     " is not available for " + Processor + ", which has no " +
                     (Has == ImageSupport::None ? "images" : "mipmaps"),
                 On.Diags);
  return PreservedAnalyses::none();
}

/// Such a value can be moved, but arithmetic needs a library that GPUs lack.
static bool computesWithQuad(const Instruction &I) {
  auto IsQuad = [](const Value *V) {
    return V->getType()->isFPOrFPVectorTy() &&
           V->getType()->getScalarSizeInBits() > 64;
  };
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call ? Call->getIntrinsicID() == Intrinsic::fabs ||
                 Call->getIntrinsicID() == Intrinsic::copysign ||
                 Call->getIntrinsicID() == Intrinsic::is_fpclass
           : !isa<BinaryOperator, FCmpInst, CastInst>(I) || isa<BitCastInst>(I))
    return false;
  return IsQuad(&I) || any_of(I.operands(), IsQuad);
}

static bool shiftsWave(const Instruction &I) {
  constexpr uint64_t WaveShifts = 0x13;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::amdgcn_update_dpp &&
         cast<ConstantInt>(Call->getArgOperand(2))->getZExtValue() >> 4 ==
             WaveShifts;
}

static std::string faultIn(const Instruction &I) {
  static constexpr Intrinsic::ID Missing[] = {
      Intrinsic::addressofreturnaddress, Intrinsic::clear_cache,
      Intrinsic::eh_dwarf_cfa,           Intrinsic::eh_return_i32,
      Intrinsic::eh_return_i64,          Intrinsic::eh_sjlj_longjmp,
      Intrinsic::eh_sjlj_setjmp,         Intrinsic::frameaddress,
      Intrinsic::init_trampoline,        Intrinsic::sponentry,
      Intrinsic::thread_pointer};
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && is_contained(Missing, Call->getIntrinsicID()))
    return "AMDGPU has no equivalent of " +
           quotedName(Call->getCalledFunction()->getName());
  if (shiftsWave(I))
    if (StringRef Processor =
            I.getFunction()->getFnAttribute("target-cpu").getValueAsString();
        AMDGPU::getIsaVersion(Processor).Major >= 10)
      return Processor.str() +
             " has no DPP that shifts or rotates a whole wave";
  if (computesWithQuad(I))
    return "AMDGPU has no arithmetic for floats of more than 64 bits";
  if (isa<IndirectBrInst>(I))
    return "AMDGPU has no computed goto";
  if (I.isAtomic() && !isa<FenceInst>(I)) {
    const Value *Data = isa<LoadInst>(I)    ? &I
                        : isa<StoreInst>(I) ? I.getOperand(0)
                                            : I.getOperand(1);
    if (I.getDataLayout().getTypeStoreSize(Data->getType()) > 8)
      return "AMDGPU has no atomics of more than 64 bits";
  }
  return "";
}

PreservedAnalyses CheckSupportPass::run(Module &M, ModuleAnalysisManager &) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (std::string Fault = faultIn(I); !Fault.empty())
        Diags.error(I, Fault);
  return PreservedAnalyses::all();
}

} // namespace gpucc::amdgpu
