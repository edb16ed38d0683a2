// Aligns by hand the variables that ask for more than a runtime honours.
//
// No runtime says so when it ignores an alignment. Such a variable gets room to
// spare, and its address is rounded up as the kernel runs. Where there is no
// room to be had, the alignment is an error if the program could tell.
//
// Needs local variables named in kernels only. Leaves none of those aligned to
// more than 128 bytes.

#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Transforms/Alignment.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace gpucc {

Value *alignUp(Value *Pointer, Align Wanted, Instruction &Before) {
  IRBuilder<NoFolder> B(&Before);
  Value *Address = B.CreatePtrToInt(
      Pointer, Before.getDataLayout().getIntPtrType(Pointer->getType()));
  return B.CreatePtrAdd(Pointer,
                        B.CreateAnd(B.CreateNeg(Address), Wanted.value() - 1));
}

static Type *roomFor(Type *T, Align Wanted, const DataLayout &Layout) {
  return ArrayType::get(Type::getInt8Ty(T->getContext()),
                        Layout.getTypeAllocSize(T) + Wanted.value());
}

static Instruction &startOf(Function &F) {
  return *F.front().getFirstNonPHIOrDbgOrAlloca();
}

static void realign(AllocaInst &Slot) {
  for (User *U : make_early_inc_range(Slot.users()))
    if (auto *Marker = cast<Instruction>(U); Marker->isLifetimeStartOrEnd())
      Marker->eraseFromParent();
  Function &F = *Slot.getFunction();
  Value *Room = IRBuilder<>(&F.front().front())
                    .CreateAlloca(roomFor(Slot.getAllocatedType(),
                                          Slot.getAlign(), F.getDataLayout()));
  replaceAndErase(Slot, alignUp(Room, Slot.getAlign(), startOf(F)));
}

/// Its bytes have to be all alike, and only code may hold its address.
static bool realign(GlobalVariable &Variable) {
  if (!Variable.hasLocalLinkage())
    return false;
  Constant *Initial = Variable.getInitializer();
  convertUsersOfConstantsToInstructions(&Variable);
  if ((!Initial->isNullValue() && !isa<UndefValue>(Initial)) ||
      !all_of(Variable.users(), IsaPred<Instruction>))
    return false;

  Align Wanted = *Variable.getAlign();
  Type *Bytes =
      roomFor(Variable.getValueType(), Wanted, Variable.getDataLayout());
  auto *Room = new GlobalVariable(
      *Variable.getParent(), Bytes, /*isConstant=*/false, Variable.getLinkage(),
      Initial->isNullValue() ? Constant::getNullValue(Bytes)
                             : UndefValue::get(Bytes),
      "", &Variable, GlobalValue::NotThreadLocal, Variable.getAddressSpace());
  // Without one, a runtime assumes an alignment that it then does not give.
  Room->setAlignment(Align(128));
  Room->takeName(&Variable);
  DenseMap<Function *, Value *> Addresses;
  for (Use &U : make_early_inc_range(Variable.uses())) {
    Function *F = cast<Instruction>(U.getUser())->getFunction();
    Value *&Address = Addresses[F];
    if (!Address)
      Address = alignUp(Room, Wanted, startOf(*F));
    U.set(Address);
  }
  Variable.eraseFromParent();
  return true;
}

PreservedAnalyses RealignVariablesPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  bool SeesAddresses = any_of(instructionsOf(M), [](Instruction *I) {
    return isa<PtrToIntInst>(I) ||
           any_of(I->operand_values(), IsaPred<PtrToIntOperator>);
  });
  auto Refuse = [&](const Value &At, const Twine &What, Align Wanted) {
    if (SeesAddresses)
      Diags.error(At, "OpenCL does not align " + What + " to " +
                          Twine(Wanted.value()) +
                          " bytes; ask for at most 128");
  };

  for (AllocaInst *Slot : instructionsOf<AllocaInst>(M))
    if (isOverAligned(Slot->getAlign()) && Slot->isStaticAlloca() &&
        !Slot->isArrayAllocation())
      realign(*Slot);
  // A constant lies in the program's image, which a linker lays out.
  for (GlobalVariable &Variable : make_early_inc_range(M.globals()))
    if (isOverAligned(Variable.getAlign()) && Variable.hasInitializer() &&
        Variable.getAddressSpace() != ConstantSpace && !realign(Variable) &&
        Variable.hasLocalLinkage())
      Refuse(Variable, "the global variable " + quotedName(Variable.getName()),
             *Variable.getAlign());
  for (Function &Kernel : make_filter_range(M, isKernel))
    for (Argument &A : Kernel.args())
      if (A.getType()->isPointerTy() && !A.use_empty() &&
          A.getType()->getPointerAddressSpace() == LocalSpace &&
          isOverAligned(A.getParamAlign()))
        Refuse(Kernel, "the local memory of an argument", *A.getParamAlign());
  return PreservedAnalyses::none();
}

} // namespace gpucc
