// Makes to_global, to_local, to_private and get_fence right on a runtime that
// has one flat memory (the quirk flat-address-spaces).
//
// Such a runtime takes any pointer for one of the space that is asked about.
// The kernel finds out whether it is on one, by asking about a variable of its
// own. If so, it compares the pointer with the private and local memory that it
// has. To that end the functions that ask are inlined into the kernels.
//
// Needs local variables named in kernels only. Leaves no kernel that calls a
// function that asks.

#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace gpucc {
namespace {

/// All the private and local memory of one kernel.
class Memory {
public:
  explicit Memory(Function &Kernel);
  Value *spaceOf(IRBuilderBase &B, Value *Pointer) const;

private:
  SmallMapVector<Value *, uint64_t, 8> Sized;
  /// The arguments, whose sizes only the host knows.
  SmallVector<Value *> Unsized;
};

} // namespace

static bool asksForSpace(const Instruction &I) {
  StringRef Name = calleeName(I);
  return Name == "__to_global" || Name == "__to_local" ||
         Name == "__to_private" || Name.starts_with("_Z9get_fenceP");
}

Memory::Memory(Function &Kernel) {
  const DataLayout &Layout = Kernel.getDataLayout();
  for (Argument &A : Kernel.args())
    if (A.hasByValAttr())
      Sized[&A] = Layout.getTypeAllocSize(A.getParamByValType());
    else if (A.getType()->isPointerTy() &&
             A.getType()->getPointerAddressSpace() != ConstantSpace)
      Unsized.push_back(&A);
  for (Instruction &I : instructions(Kernel)) {
    if (auto *Slot = dyn_cast<AllocaInst>(&I);
        Slot && Slot->isStaticAlloca() && !isAllocaPromotable(Slot))
      Sized[Slot] = *Slot->getAllocationSize(Layout);
    for (Value *Operand : I.operands())
      if (auto *Variable = dyn_cast<GlobalVariable>(Operand);
          Variable && Variable->getAddressSpace() != ConstantSpace)
        Sized[Variable] = Layout.getTypeAllocSize(Variable->getValueType());
  }
}

Value *Memory::spaceOf(IRBuilderBase &B, Value *Pointer) const {
  // More than any runtime gives a work-group.
  constexpr uint64_t MaxLocalBytes = uint64_t(1) << 24;
  Type *Size =
      B.GetInsertBlock()->getDataLayout().getIntPtrType(B.getContext());
  Value *Address = B.CreatePtrToInt(Pointer, Size);
  auto DistanceFrom = [&](Value *Start) {
    return B.CreateSub(Address, B.CreatePtrToInt(Start, Size));
  };
  Value *Space = B.getInt32(GlobalSpace);
  auto Choose = [&](Value *IsInside, Value *Start) {
    Space = B.CreateSelect(
        IsInside, B.getInt32(Start->getType()->getPointerAddressSpace()),
        Space);
  };
  // An argument's memory reaches as far as the next one's.
  Value *Nearest = ConstantInt::get(Size, MaxLocalBytes);
  for (Value *Start : Unsized) {
    Value *Distance = DistanceFrom(Start);
    Value *IsNearer = B.CreateICmpULT(Distance, Nearest);
    Nearest = B.CreateSelect(IsNearer, Distance, Nearest);
    Choose(IsNearer, Start);
  }
  for (auto [Start, Bytes] : Sized)
    Choose(B.CreateICmpULE(DistanceFrom(Start), ConstantInt::get(Size, Bytes)),
           Start);
  return Space;
}

/// The volatile accesses keep the runtime from answering as it compiles.
static Value *hasFlatMemory(Function &Kernel) {
  IRBuilder<> B(&Kernel.front().front());
  Type *Generic = B.getPtrTy(GenericSpace);
  Value *Own = B.CreateAlloca(Generic);
  B.SetInsertPointPastAllocas(&Kernel);
  B.CreateStore(B.CreateAddrSpaceCast(Own, Generic), Own, /*isVolatile=*/true);
  FunctionCallee ToGlobal = Kernel.getParent()->getOrInsertFunction(
      "__to_global", B.getPtrTy(GlobalSpace), Generic);
  cast<Function>(ToGlobal.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Cast =
      B.CreateCall(ToGlobal, B.CreateLoad(Generic, Own, /*isVolatile=*/true));
  Cast->setCallingConv(CallingConv::SPIR_FUNC);
  return B.CreateIsNotNull(Cast);
}

static void correct(CallInst &Call, Value *IsFlat, const Memory &Known) {
  Instruction *Flat = nullptr, *Other = nullptr;
  SplitBlockAndInsertIfThenElse(IsFlat, &Call, &Flat, &Other);
  PHINode *Result = IRBuilder<>(&Call).CreatePHI(Call.getType(), 2);
  Call.replaceAllUsesWith(Result);
  Call.moveBefore(Other);
  Result->addIncoming(&Call, Other->getParent());

  IRBuilder<NoFolder> B(Flat);
  Value *Pointer = Call.getArgOperand(0), *Space = Known.spaceOf(B, Pointer);
  auto Is = [&](unsigned Wanted) {
    return B.CreateICmpEQ(Space, B.getInt32(Wanted));
  };
  Type *T = Call.getType();
  constexpr unsigned LocalFence = 1, GlobalFence = 2;
  Result->addIncoming(T->isPointerTy()
                          ? B.CreateSelect(Is(T->getPointerAddressSpace()),
                                           B.CreateAddrSpaceCast(Pointer, T),
                                           Constant::getNullValue(T))
                          : B.CreateSelect(Is(LocalSpace),
                                           ConstantInt::get(T, LocalFence),
                                           ConstantInt::get(T, GlobalFence)),
                      Flat->getParent());
}

PreservedAnalyses TellAddressSpacesPass::run(Module &M,
                                             ModuleAnalysisManager &) {
  FunctionSet Asking = functionsReaching(M, asksForSpace);
  if (Asking.empty() || reportRecursion(M, Diags))
    return PreservedAnalyses::all();
  inlineIntoKernels(Asking);
  convertUsersOfConstantsToInstructions(
      SmallVector<Constant *>(make_pointer_range(M.globals())));
  for (Function *Kernel : Asking) {
    if (!isKernel(*Kernel))
      continue;
    SmallVector<Instruction *> Questions(make_pointer_range(
        make_filter_range(instructions(*Kernel), asksForSpace)));
    Memory Known(*Kernel);
    Value *IsFlat = hasFlatMemory(*Kernel);
    for (Instruction *Question : Questions)
      correct(*cast<CallInst>(Question), IsFlat, Known);
  }
  eraseUnusedFunctions(M);
  return PreservedAnalyses::none();
}

} // namespace gpucc
