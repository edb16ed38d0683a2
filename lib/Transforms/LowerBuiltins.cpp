// Fills the gaps of the translator, and of the target, with plain IR.
//
// Needs the built-ins checked. Leaves calls that the translator turns into the
// right instruction.

#include "gpucc/Builtins/Catalogue.h"
#include "gpucc/SPIRV/Features.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Synchronization.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

static void pinUnlessConstant(Use &Argument, unsigned Value) {
  if (!isa<ConstantInt>(Argument))
    Argument = ConstantInt::get(Argument->getType(), Value);
}

/// An order or a scope that is not a constant becomes the strongest that a
/// program can name on the target.
static void pinOrder(Use &Order, const spirv::TargetEnvironment &Target,
                     bool IsFence) {
  pinUnlessConstant(
      Order,
      unsigned(meets(Target, {"__opencl_c_atomic_order_seq_cst"})
                   ? AtomicOrderingCABI::seq_cst
               : IsFence || meets(Target, {"__opencl_c_atomic_order_acq_rel"})
                   ? AtomicOrderingCABI::acq_rel
                   : AtomicOrderingCABI::relaxed));
}

static void pinScope(Use &Scope, const spirv::TargetEnvironment &Target) {
  pinUnlessConstant(
      Scope,
      meets(Target, {"__opencl_c_atomic_scope_all_devices"}) ? AllDevicesScope
      : meets(Target, {"__opencl_c_atomic_scope_device"})    ? DeviceScope
                                                             : WorkGroupScope);
}

static bool isFenceOrBarrier(const Builtin &B) {
  return !StringRef(B.Name).starts_with("__spirv_") &&
         (B.Instruction == "OpMemoryBarrier" ||
          StringRef(B.Instruction).starts_with("OpControlBarrier"));
}

/// The translator takes an argument that is not a constant for zero, which
/// orders nothing. They are the flags, perhaps an order, and perhaps a scope.
static void pinFence(CallInst &Call, const spirv::TargetEnvironment &Target) {
  pinUnlessConstant(Call.getArgOperandUse(0),
                    hasFeature(Target, "__opencl_c_read_write_images")
                        ? AllFences
                        : LocalFence | GlobalFence);
  if (Call.arg_size() > 2)
    pinOrder(Call.getArgOperandUse(1), Target, /*IsFence=*/true);
  if (Call.arg_size() > 1)
    pinScope(Call.getArgOperandUse(Call.arg_size() - 1), Target);
}

/// An atomicrmw, which ExpandAtomics makes into a loop if it has to.
static void lowerFloatAtomic(CallInst &Call, const Builtin &Atomic,
                             const spirv::TargetEnvironment &Target) {
  if (Call.arg_size() > 2)
    pinOrder(Call.getArgOperandUse(2), Target, /*IsFence=*/false);
  MemoryScope Scope = DeviceScope;
  if (Call.arg_size() > 3) {
    pinScope(Call.getArgOperandUse(3), Target);
    Scope = MemoryScope(cast<ConstantInt>(Call.getArgOperand(3))
                            ->getLimitedValue(SubGroupScope));
  }
  IRBuilder<> B(&Call);
  replaceAndErase(Call, B.CreateAtomicRMW(operationOf(Atomic, *Call.getType()),
                                          Call.getArgOperand(0),
                                          Call.getArgOperand(1), std::nullopt,
                                          orderAt(Call, 2),
                                          syncScopeOf(Scope, B.getContext())));
}

/// The sum of halves has an extension of its own, but takes its instruction
/// from the one for floats.
static bool hasFloatAtomic(const spirv::TargetEnvironment &Target,
                           const Builtin &Atomic) {
  return Target.allowsWithExtension(Atomic.Needs) &&
         (Atomic.Needs != spirv::Capability::AtomicFloat16AddEXT ||
          Target.allowsExtension("SPV_EXT_shader_atomic_float_add"));
}

/// Before SPIR-V 1.5 a broadcast needs a constant lane. A shuffle does not, and
/// gives the same, but OpenCL has it only for scalars.
static void broadcastByShuffle(CallInst &Call) {
  IRBuilder<> B(&Call);
  Value *From = Call.getArgOperand(1);
  replaceAndErase(
      Call, forEachLane(B, Call.getArgOperand(0), [&](Value *Lane, unsigned) {
        return callBuiltin(B, "sub_group_shuffle", {Lane, From});
      }));
}

/// Makes \p Call one of the function \p Symbol, with the arguments that it has.
static void redirect(CallInst &Call, const Twine &Symbol) {
  SmallVector<Type *> Types;
  for (Value *Argument : Call.args())
    Types.push_back(Argument->getType());
  FunctionCallee Callee = Call.getModule()->getOrInsertFunction(
      Symbol.str(), FunctionType::get(Call.getType(), Types, false));
  cast<Function>(Callee.getCallee())->setCallingConv(Call.getCallingConv());
  Call.setCalledFunction(Callee);
}

/// OpenCL C gives the gradients of a 3-D image four lanes, and SPIR-V three.
static void trimGradients(CallInst &Call) {
  StringRef Symbol = Call.getCalledFunction()->getName();
  if (!Symbol.consume_back("Dv4_fS1_S1_"))
    return;
  IRBuilder<> B(&Call);
  for (unsigned Gradient : {3, 4})
    Call.setArgOperand(Gradient, B.CreateShuffleVector(
                                     Call.getArgOperand(Gradient), {0, 1, 2}));
  redirect(Call, Symbol + "Dv4_fDv3_fS2_");
}

/// Calls the overload of \p New that has the parameters of this one of \p Old.
static void rename(CallInst &Call, StringRef Old, StringRef New) {
  StringRef Parameters = Call.getCalledFunction()->getName().split(Old).second;
  redirect(Call, "_Z" + Twine(New.size()) + New + Parameters);
}

/// The translator keeps a rounding mode between integers, where OpenCL's SPIR-V
/// allows none. Intel's GPU compiler then finds no such conversion.
static void dropIntegerRounding(CallInst &Call, StringRef Name) {
  if (Call.getType()->isIntOrIntVectorTy() &&
      Call.getArgOperand(0)->getType()->isIntOrIntVectorTy() &&
      Name.contains("_rt"))
    rename(Call, Name, Name.split("_rt").first);
}

/// The translator writes a result's type into a name as `_Rfloat4`, and reads
/// it only as `__Rfloat4`.
static void respellResult(CallInst &Call, StringRef Name) {
  auto [Stem, Result] = Name.split("_R");
  if (!Result.empty() && !Stem.ends_with("_"))
    rename(Call, Name, (Stem + "__R" + Result).str());
}

/// The translator reads the bools of OpAll and OpAny back as bytes, and cannot
/// write those again.
static void reduceBytes(CallInst &Call, bool All) {
  IRBuilder<> B(&Call);
  Value *Bools = B.CreateIsNotNull(Call.getArgOperand(0));
  replaceAndErase(Call, B.CreateZExt(All ? B.CreateAndReduce(Bools)
                                         : B.CreateOrReduce(Bools),
                                     Call.getType()));
}

/// The translator takes a string for a pointer to its whole array, and printf
/// wants a pointer to the first character.
static void pointAtCharacters(CallInst &Call) {
  Constant *Zero = ConstantInt::get(Type::getInt32Ty(Call.getContext()), 0);
  for (Use &Argument : Call.args())
    if (auto *String = dyn_cast<GlobalVariable>(Argument);
        String && String->getValueType()->isArrayTy())
      Argument = GetElementPtrInst::CreateInBounds(
          String->getValueType(), String, {Zero, Zero}, "", &Call);
}

/// The translator loads the sizes of a range from the variable behind each
/// pointer, and crashes if it sees none. So each gets a variable of its own.
static void copyRangeSizes(CallInst &Call, StringRef Name) {
  Function &Old = *Call.getCalledFunction();
  BasicBlock &Entry = Call.getFunction()->front();
  IRBuilder<> B(&Call);
  Type *Size = B.getIntPtrTy(Call.getDataLayout());
  Type *Sizes = ArrayType::get(Size, Name.ends_with("2D") ? 2 : 3);
  std::string Parameters;
  for (Use &Argument : drop_begin(Call.args(), Old.hasStructRetAttr())) {
    if (!Argument->getType()->isPointerTy())
      return;
    Value *Copy = IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Sizes);
    B.CreateStore(B.CreateLoad(Sizes, Argument), Copy);
    Argument = Copy;
    Parameters += !Parameters.empty()     ? "S0_"
                  : Size->isIntegerTy(64) ? "PKm"
                                          : "PKj";
  }
  redirect(Call, "_Z" + Twine(Name.size()) + Name + Parameters);
  Call.getCalledFunction()->setAttributes(Old.getAttributes());
}

/// For each kernel, the translator lists every function that reads a built-in
/// variable, which takes quadratic time. So in a large module they all go
/// through one function for each dimension, which a runtime inlines.
static void shareQuery(Function &Query) {
  constexpr unsigned ManyCalls = 2000;
  if (Query.arg_size() != 1 || !Query.hasNUsesOrMore(ManyCalls))
    return;
  std::optional<Builtin> Known = findBuiltinFor(Query);
  if (!Known || Known->Group != BuiltinGroup::WorkItem)
    return;
  DenseMap<Value *, Function *> Readers;
  for (User *U : SmallVector<User *>(Query.users())) {
    auto *Call = dyn_cast<CallInst>(U);
    if (!Call || Call->getCalledFunction() != &Query ||
        !isa<ConstantInt>(Call->getArgOperand(0)))
      continue;
    Function *&Reader = Readers[Call->getArgOperand(0)];
    if (!Reader) {
      Reader = Function::Create(Query.getFunctionType(),
                                GlobalValue::InternalLinkage,
                                "shared." + Known->Name, Query.getParent());
      Reader->setCallingConv(Query.getCallingConv());
      Reader->addFnAttr(Attribute::AlwaysInline);
      IRBuilder<> B(BasicBlock::Create(Query.getContext(), "", Reader));
      Instruction *Read = B.Insert(Call->clone());
      Read->setDebugLoc({});
      B.CreateRet(Read);
    }
    Call->setCalledFunction(Reader);
  }
}

PreservedAnalyses LowerBuiltinsPass::run(Module &M, ModuleAnalysisManager &) {
  for (Function &F : M)
    shareQuery(F);
  for (Function &F : M) {
    std::optional<Builtin> B = findBuiltinFor(F);
    if (!B)
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call || Call->getCalledFunction() != &F ||
          Call->arg_size() < B->MinArguments || B->HasForeignTypes)
        continue;
      if (B->Group == BuiltinGroup::AtomicFloat && !hasFloatAtomic(Target, *B))
        lowerFloatAtomic(*Call, *B, Target);
      else if (isFenceOrBarrier(*B))
        pinFence(*Call, Target);
      else if (B->Name == "sub_group_non_uniform_broadcast" &&
               !isa<Constant>(Call->getArgOperand(1)) &&
               Target.allows(spirv::Capability::GroupNonUniformShuffle))
        broadcastByShuffle(*Call);
      else if (B->Group == BuiltinGroup::Image && Call->arg_size() == 5)
        trimGradients(*Call);
      else if (B->Group == BuiltinGroup::Conversion)
        dropIntegerRounding(*Call, B->Name);
      // Intel has names of its own for the 16-bit overloads of core functions.
      else if (StringRef Core = B->Name;
               B->Group == BuiltinGroup::Group && Core.consume_front("intel_"))
        rename(*Call, B->Name, Core);
      else if (StringRef(B->Name).starts_with("__spirv_ocl_") &&
               B->Instruction != "printf")
        respellResult(*Call, B->Name);
      else if ((B->Instruction == "OpAll" || B->Instruction == "OpAny") &&
               F.getArg(0)->getType()->isVectorTy() &&
               F.getArg(0)->getType()->isIntOrIntVectorTy(8) &&
               Call->getType()->isIntegerTy())
        reduceBytes(*Call, B->Instruction == "OpAll");
      else if (B->Name == "ndrange_2D" || B->Name == "ndrange_3D")
        copyRangeSizes(*Call, B->Name);
      else if (B->Instruction == "printf")
        pointAtCharacters(*Call);
    }
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
