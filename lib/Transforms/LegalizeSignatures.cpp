// Carries parameters and results of types that SPIR-V lacks in ones that it
// has.
//
// A value travels zero-extended in the smallest integer, or vector of the
// widest, that holds it. That is also its size in memory, so the host's view of
// a kernel does not change. A kernel cannot take a bool, and gets a byte.
//
// Needs nothing. Leaves the odd types inside function bodies only.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

static Type *carrierFor(Type *T, const Function &F) {
  constexpr uint64_t MaxWords = 16;
  uint64_t WordBits = widestInteger(F.getDataLayout());
  if (!isOddType(T, WordBits) && !(isKernel(F) && isBoolean(T)))
    return T;
  uint64_t Bits = std::max<uint64_t>(
      8, PowerOf2Ceil(F.getParent()->getDataLayout().getTypeSizeInBits(T)));
  if (Bits <= WordBits)
    return IntegerType::get(T->getContext(), Bits);
  if (Bits > MaxWords * WordBits)
    return T;
  return FixedVectorType::get(IntegerType::get(T->getContext(), WordBits),
                              Bits / WordBits);
}

/// Reinterprets the low bits of \p V, through integers.
static Value *convert(IRBuilder<> &B, Value *V, Type *To) {
  Type *From = V->getType();
  if (From == To)
    return V;
  const DataLayout &Layout = B.GetInsertBlock()->getModule()->getDataLayout();
  auto BitsOf = [&](Type *T) {
    return B.getIntNTy(Layout.getTypeSizeInBits(T));
  };
  if (From->isPtrOrPtrVectorTy())
    V = B.CreatePtrToInt(V, Layout.getIntPtrType(From));
  V = B.CreateZExtOrTrunc(B.CreateBitCast(V, BitsOf(From)), BitsOf(To));
  if (To->isPtrOrPtrVectorTy())
    return B.CreateIntToPtr(B.CreateBitCast(V, Layout.getIntPtrType(To)), To);
  return B.CreateBitCast(V, To);
}

/// Attributes such as signext and range describe the old type.
static AttributeList withoutStale(AttributeList List, FunctionType &Old,
                                  FunctionType &New) {
  LLVMContext &Context = Old.getContext();
  if (Old.getReturnType() != New.getReturnType())
    List = List.removeAttributesAtIndex(Context, AttributeList::ReturnIndex);
  for (unsigned I = 0; I < Old.getNumParams(); ++I) {
    List = List.removeParamAttribute(Context, I, Attribute::Returned);
    if (Old.getParamType(I) != New.getParamType(I))
      List = List.removeParamAttributes(Context, I);
  }
  return List;
}

static void redirect(CallInst &Call, Function &New) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments(Call.args());
  for (auto [Argument, Parameter] : zip(Arguments, New.args()))
    Argument = convert(B, Argument, Parameter.getType());
  CallInst *NewCall = B.CreateCall(&New, Arguments);
  NewCall->setCallingConv(Call.getCallingConv());
  NewCall->setAttributes(withoutStale(
      Call.getAttributes(), *Call.getFunctionType(), *New.getFunctionType()));
  replaceAndErase(Call, convert(B, NewCall, Call.getType()));
}

static void retype(Function &Old, FunctionType &Type) {
  Function *New = &moveBodyTo(Old, Type);
  New->setAttributes(
      withoutStale(Old.getAttributes(), *Old.getFunctionType(), Type));

  if (!New->empty()) {
    IRBuilder<> B(&New->front(), New->front().getFirstNonPHIOrDbgOrAlloca());
    for (auto [From, To] : zip(Old.args(), New->args()))
      From.replaceAllUsesWith(convert(B, &To, From.getType()));
    for (BasicBlock &Block : *New)
      if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
          Return && Return->getReturnValue()) {
        B.SetInsertPoint(Return);
        Return->setOperand(
            0, convert(B, Return->getReturnValue(), Type.getReturnType()));
      }
  }
  for (Use &U : make_early_inc_range(Old.uses()))
    if (auto *Call = dyn_cast<CallInst>(U.getUser());
        Call && Call->isCallee(&U) &&
        Call->getFunctionType() == Old.getFunctionType())
      redirect(*Call, *New);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

PreservedAnalyses LegalizeSignaturesPass::run(Module &M,
                                              ModuleAnalysisManager &) {
  for (Function &F : make_early_inc_range(M)) {
    if (F.isIntrinsic())
      continue;
    SmallVector<Type *> Parameters;
    for (Argument &Parameter : F.args())
      Parameters.push_back(carrierFor(Parameter.getType(), F));
    FunctionType *Type = FunctionType::get(carrierFor(F.getReturnType(), F),
                                           Parameters, F.isVarArg());
    if (Type != F.getFunctionType())
      retype(F, *Type);
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
