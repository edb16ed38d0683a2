// Fills the gaps of the translator, and of the target, with plain IR.
//
// Needs the built-ins checked. Leaves calls that the translator turns into the
// right instruction.

#include "Utils.h"
#include "gpucc/Builtins/Catalogue.h"
#include "gpucc/SPIRV/Environment.h"
#include "gpucc/Transforms/Passes.h"

using namespace llvm;

namespace gpucc {

/// An atomicrmw, which ExpandAtomics makes into a loop if it has to. The order
/// and the scope are the call's where they are constants, or else the
/// strongest.
static void lowerFloatAtomic(CallInst &Call, const Builtin &Atomic) {
  auto ConstantAt = [&](unsigned Index, uint64_t Default) {
    auto *Value = Index < Call.arg_size()
                      ? dyn_cast<ConstantInt>(Call.getArgOperand(Index))
                      : nullptr;
    return Value ? Value->getZExtValue() : Default;
  };
  // OpenCL numbers these as C does.
  static constexpr AtomicOrdering Orders[] = {
      AtomicOrdering::Monotonic,      AtomicOrdering::Acquire,
      AtomicOrdering::Acquire,        AtomicOrdering::Release,
      AtomicOrdering::AcquireRelease, AtomicOrdering::SequentiallyConsistent};
  static constexpr StringLiteral Scopes[] = {"work_item", "workgroup", "device",
                                             "all_svm_devices", "sub_group"};
  uint64_t Order = std::min<uint64_t>(ConstantAt(2, 5), 5);
  uint64_t Scope =
      std::min<uint64_t>(ConstantAt(3, Call.arg_size() > 3 ? 3 : 2), 4);

  StringRef Name = Atomic.Name;
  AtomicRMWInst::BinOp Operation = Name.contains("_add")   ? AtomicRMWInst::FAdd
                                   : Name.contains("_sub") ? AtomicRMWInst::FSub
                                   : Name.contains("_min")
                                       ? AtomicRMWInst::FMin
                                       : AtomicRMWInst::FMax;
  IRBuilder<> B(&Call);
  replaceAndErase(
      Call,
      B.CreateAtomicRMW(Operation, Call.getArgOperand(0), Call.getArgOperand(1),
                        std::nullopt, Orders[Order],
                        B.getContext().getOrInsertSyncScopeID(Scopes[Scope])));
}

/// The translator takes a string for a pointer to its whole array, and printf
/// wants a pointer to the first character.
static void pointAtCharacters(CallInst &Call) {
  Constant *Zero = ConstantInt::get(Type::getInt32Ty(Call.getContext()), 0);
  for (Use &Argument : Call.args())
    if (auto *String = dyn_cast<GlobalVariable>(Argument); String && String->getValueType()->isArrayTy())
      Argument = GetElementPtrInst::CreateInBounds(String->getValueType(), String, {Zero, Zero}, "", &Call);
}

PreservedAnalyses LowerBuiltinsPass::run(Module &M, ModuleAnalysisManager &) {
  for (Function &F : M) {
    std::optional<Builtin> B = findBuiltinFor(F);
    if (!B)
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call || Call->getCalledFunction() != &F ||
          Call->arg_size() < B->MinArguments || B->HasForeignTypes)
        continue;
      if (B->Group == BuiltinGroup::AtomicFloat &&
          !Target.allowsWithExtension(B->Needs))
        lowerFloatAtomic(*Call, *B);
      else if (B->Instruction == "printf")
        pointAtCharacters(*Call);
    }
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
