// Passes what the HIP runtime provides as further arguments of the kernels that
// need it, and describes the result in a manifest.
//
// Needs no indirect call. Leaves no call of primitive::Shared, Variables,
// Messages or Checks.

#include "Internal.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace gpucc::hip {

/// Replaces the calls to \p Name by a last parameter, which is handed down from
/// the kernels. Returns the names of the functions that now have it.
static StringSet<> handDown(Module &M, StringRef Name) {
  Function *Source = M.getFunction(Name);
  MapVector<Function *, Function *> Replacements;
  for (Function *Old : functionsReaching(
           M, [&](Instruction &I) { return calleeName(I) == Name; }))
    Replacements[Old] = withParameter(*Old, Source->getReturnType());

  StringSet<> Names;
  for (auto [Old, New] : Replacements) {
    Names.insert(New->getName());
    Argument *Hidden = New->getArg(New->arg_size() - 1);
    for (Instruction &I : make_early_inc_range(instructions(*New))) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (Call && Call->getCalledFunction() == Source) {
        replaceAndErase(I, Hidden);
      } else if (Function *Callee =
                     Call ? Replacements.lookup(Call->getCalledFunction())
                          : nullptr) {
        SmallVector<Value *> Arguments(Call->args());
        Arguments.push_back(Hidden);
        CallInst *Longer = IRBuilder<>(Call).CreateCall(Callee, Arguments);
        Longer->setCallingConv(Call->getCallingConv());
        Longer->setAttributes(Call->getAttributes());
        Longer->removeFnAttr(Attribute::Memory);
        replaceAndErase(I, Longer);
      }
    }
  }
  for (auto [Old, New] : Replacements) {
    Old->replaceAllUsesWith(New);
    Old->eraseFromParent();
  }
  return Names;
}

static uint64_t sharedBytes(const Function &Kernel) {
  const DataLayout &Layout = Kernel.getParent()->getDataLayout();
  SmallPtrSet<const Value *, 8> Seen;
  uint64_t Bytes = 0;
  for (const Instruction &I : instructions(Kernel))
    for (const Value *Operand : I.operands())
      if (const auto *Variable = dyn_cast<GlobalVariable>(Operand);
          Variable && Variable->getAddressSpace() == LocalSpace &&
          Seen.insert(Variable).second)
        Bytes += Layout.getTypeAllocSize(Variable->getValueType());
  return Bytes;
}

PreservedAnalyses AddHiddenArgumentsPass::run(Module &M,
                                              ModuleAnalysisManager &) {
  offload::Manifest &Manifest = P.Manifest;
  Manifest.WarpSize = P.WarpSize;
  using offload::HiddenArgument;
  StringMap<std::vector<HiddenArgument>> Hidden;
  for (auto [Primitive, Kind] :
       {std::pair(primitive::Shared, HiddenArgument::SharedMemory),
        std::pair(primitive::Variables, HiddenArgument::Variables),
        std::pair(primitive::Messages, HiddenArgument::Messages),
        std::pair(primitive::Checks, HiddenArgument::Checks)})
    for (const auto &Taker : handDown(M, Primitive))
      Hidden[Taker.getKey()].push_back(Kind);

  convertUsersOfConstantsToInstructions(
      SmallVector<Constant *>(make_pointer_range(M.globals())));
  FunctionSet Following = functionsReaching(M, [](Instruction &I) {
    return isa<IntToPtrInst>(I) ||
           (I.mayReadFromMemory() && !isa<CallInst>(I) &&
            (I.getType()->isPtrOrPtrVectorTy() ||
             I.getType()->isAggregateType()));
  });
  FunctionSet Twofold = functionsReaching(M, [](Instruction &I) {
    return calleeName(I) == primitive::HasHardwareWarps;
  });
  for (Function &F : M) {
    if (!isKernel(F) || F.empty())
      continue;
    StringRef Name = F.getName();
    uint64_t Scratch = F.getFnAttributeAsParsedInteger(ScratchAttribute);
    uint64_t All = sharedBytes(F);
    Manifest.Kernels.push_back(
        {Name.str(), Hidden[Name],
         static_cast<uint32_t>(
             F.getFnAttributeAsParsedInteger(MaxBlockSizeAttribute)),
         All - std::min(Scratch, All), Scratch, Following.contains(&F),
         is_contained(Hidden[Name], HiddenArgument::SharedMemory)
             ? P.SharedPadding
             : 0,
         Twofold.contains(&F)});
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
