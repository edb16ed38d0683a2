// Replaces each call of a built-in, by the family that the catalogue puts it
// in. LLVM's own mathematical intrinsics go to the library too.
//
// Needs the functions that use work-items or images inlined, and images out of
// memory. Leaves calls of primitives, of intrinsics and of defined functions.

#include "Call.h"
#include "gpucc/Transforms/HIP.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc::vulkan {

SmallVector<Value *, 4> widenedArguments(BuiltinCall &C) {
  SmallVector<Value *, 4> All(C.I.args());
  for (Value *&X : All)
    if (C.Result->isVectorTy() && !X->getType()->isVectorTy() &&
        !X->getType()->isPointerTy())
      X = C.B.CreateVectorSplat(lanesOf(C.Result), X);
  return All;
}

static Value *lowerExtended(BuiltinCall &C) {
  if (C.Name == "printf")
    return C.fail(C.S.Opts.ClspvReflection
                      ? "a Vulkan shader cannot print with --clspv-reflection"
                      : "a Vulkan shader cannot print without 64-bit pointers");
  if (C.Name == "prefetch")
    return C[0];
  if (C.Name.starts_with("shuffle"))
    return lowerChoice(C);
  return C[0]->getType()->isFPOrFPVectorTy() || C.Name == "nan"
             ? lowerFloat(C)
             : lowerInteger(C);
}

/// For HIP's library, which reads only these two, and as one number.
static Value *lowerClock(BuiltinCall &C) {
  spv::Scope Scope =
      C.Name == "clock_read_device" ? spv::Scope::Device : spv::Scope::Subgroup;
  return C.S.call(C.B, {Op::OpReadClockKHR}, Effects::Writes, C.Result,
                  {C.B.getInt32(uint32_t(Scope))});
}

static Value *lower(BuiltinCall &C) {
  switch (C.Info.Group) {
  case BuiltinGroup::Extended:
    return lowerExtended(C);
  case BuiltinGroup::Select:
    return lowerChoice(C);
  case BuiltinGroup::Relational:
    return lowerRelational(C);
  case BuiltinGroup::DotProduct:
    return C.Result->isFloatingPointTy() ? lowerFloat(C) : lowerDotProduct(C);
  case BuiltinGroup::Conversion:
    return lowerConversion(C);
  case BuiltinGroup::LoadStore:
    return lowerLoadStore(C);
  case BuiltinGroup::WorkItem:
    return lowerWorkItem(C);
  case BuiltinGroup::Barrier:
    return lowerBarrier(C);
  case BuiltinGroup::Atomic:
  case BuiltinGroup::AtomicFlag:
  case BuiltinGroup::AtomicFloat:
    return lowerAtomic(C);
  case BuiltinGroup::AsyncCopy:
    return lowerAsyncCopy(C);
  case BuiltinGroup::Group:
  case BuiltinGroup::UniformGroup:
  case BuiltinGroup::NonUniformGroup:
    return C.Name.starts_with("work_") ? lowerWorkGroup(C) : lowerSubGroup(C);
  case BuiltinGroup::Image:
    return lowerImage(C);
  case BuiltinGroup::Clock:
    return C.S.HIP ? lowerClock(C) : nullptr;
  default:
    return nullptr;
  }
}

/// An image's size is asked of the variable that its pixels are read from, and
/// a constant sampler is looked at where it is used, so both come later.
static unsigned turnOf(const Builtin &Info) {
  StringRef Name = Info.Name;
  return Name.starts_with("get_image_")              ? 1
         : Name == "__translate_sampler_initializer" ? 2
                                                     : 0;
}

static void lowerCalls(Shader &S, Library &Functions) {
  DenseMap<const Function *, std::optional<Builtin>> Catalogued;
  std::vector<CallInst *> Turns[3];
  for (CallInst *Call : instructionsOf<CallInst>(S.IR)) {
    const Function *F = Call->getCalledFunction();
    if (!F || !F->isDeclaration() || F->isIntrinsic() || S.primitiveOf(*Call) ||
        F->getName() == SpaceOfPointer)
      continue;
    if (F->getName() == hip::HardwareWarpsQuery) {
      IRBuilder<> B(Call);
      replaceAndErase(
          *Call, B.CreateIsNotNull(S.readConstant(B, offload::HardwareWarps)));
      continue;
    }
    auto [Entry, IsNew] = Catalogued.try_emplace(F);
    if (IsNew)
      Entry->second = findBuiltinFor(*F);
    const std::optional<Builtin> &Info = Entry->second;
    if (Info && !Info->HasForeignTypes &&
        Call->arg_size() >= Info->MinArguments &&
        Call->arg_size() <= Info->MaxArguments)
      Turns[turnOf(*Info)].push_back(Call);
    else
      S.Diags.error(*Call, "undefined function " + quotedName(F->getName()));
  }
  for (const std::vector<CallInst *> &Turn : Turns)
    for (CallInst *Call : Turn) {
      const Function &F = *Call->getCalledFunction();
      BuiltinCall C(S, Functions, *Call, *Catalogued[&F]);
      Value *New = lower(C);
      if (!New || (!C.Result->isVoidTy() && New->getType() != C.Result))
        New = C.fail("built-in " + quotedName(F.getName()) +
                     " is not available for Vulkan");
      if (!C.Result->isVoidTy())
        Call->replaceAllUsesWith(New);
      Call->eraseFromParent();
    }
}

static Value *lowerMath(Shader &S, Library &Functions, Instruction &I) {
  IRBuilder<> B(&I);
  SmallVector<Value *> X(I.operands());
  if (I.getOpcode() == Instruction::FRem)
    return Functions.call(B, "fmod", X);
  // OpenCL rounds a quotient of doubles correctly. Vulkan may give it no more
  // bits than a float has.
  if (Type *Lane = I.getType()->getScalarType();
      needsFullRange(I) &&
      (Lane->isDoubleTy() ||
       (Lane->isFloatTy() && S.Math.CorrectlyRoundedDivideSqrt)))
    return Functions.call(B, "divide", X);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || X.size() < 2 || !X[0]->getType()->isFPOrFPVectorTy())
    return nullptr;
  X.pop_back();
  StringRef Name =
      Intrinsic::getBaseName(Call->getIntrinsicID()).split('.').second;
  if (Name == "frexp") {
    Value *Pair = B.CreateInsertValue(PoisonValue::get(I.getType()),
                                      Functions.call(B, Name, X), 0);
    return B.CreateInsertValue(
        Pair,
        B.CreateSExtOrTrunc(Functions.call(B, "frexp_second", X),
                            I.getType()->getContainedType(1)),
        1);
  }
  if (Name == "lround" || Name == "llround")
    return B.CreateFPToSI(Functions.call(B, "round", X), I.getType());
  if (Name == "powi" || Name == "ldexp")
    X[1] = B.CreateSExtOrTrunc(X[1], X[1]->getType()->getWithNewBitWidth(32));
  else if (!is_contained({"acos", "asin", "atan", "cos", "cosh", "exp", "exp10",
                          "exp2", "fma", "log", "log10", "log2", "pow", "round",
                          "sin", "sinh", "sqrt", "tan", "tanh"},
                         Name))
    return nullptr;
  if (I.hasApproxFunc()) {
    B.setFastMathFlags(I.getFastMathFlags());
    if (Functions.has("relaxed_" + Name, I.getType()))
      return Functions.call(B, "relaxed_" + Name, X);
  }
  return Functions.call(B,
                        Name == "powi"   ? "pown"
                        : Name == "sqrt" ? Functions.nameOfRoot(I.getType())
                                         : Name,
                        X);
}

PreservedAnalyses LowerBuiltinsPass::run(Module &, ModuleAnalysisManager &) {
  Library Functions(S);
  lowerCalls(S, Functions);
  if (S.Diags.hasErrors())
    return PreservedAnalyses::none();
  for (Instruction *I : instructionsOf(S.IR))
    if (Value *New = lowerMath(S, Functions, *I))
      replaceAndErase(*I, New);
  // The library calls only built-ins that do not need it.
  S.HasLibrary = Functions.link();
  if (S.HasLibrary)
    lowerCalls(S, Functions);
  return PreservedAnalyses::none();
}

} // namespace gpucc::vulkan
