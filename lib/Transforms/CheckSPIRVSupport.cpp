// Reports, each at its line, what has no form in SPIR-V for OpenCL.
//
// Left to the translator, these end in a crash, an invalid module or a message
// without a place. Runs last, as optimisation removes many of them.
//
// Needs all other legalisation done. Leaves the module as it is.

#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {

/// The intrinsics that the translator turns into the right instruction.
static bool isTranslated(const IntrinsicInst &Call) {
  static constexpr Intrinsic::ID Known[] = {
      Intrinsic::abs,       Intrinsic::acos,     Intrinsic::asin,
      Intrinsic::assume,    Intrinsic::expect,   Intrinsic::atan,
      Intrinsic::ceil,      Intrinsic::copysign, Intrinsic::cos,
      Intrinsic::cosh,      Intrinsic::ctlz,     Intrinsic::ctpop,
      Intrinsic::cttz,      Intrinsic::exp,      Intrinsic::exp2,
      Intrinsic::fabs,      Intrinsic::floor,    Intrinsic::fma,
      Intrinsic::fmuladd,   Intrinsic::log,      Intrinsic::log10,
      Intrinsic::log2,      Intrinsic::maxnum,   Intrinsic::memcpy,
      Intrinsic::memset,    Intrinsic::minnum,   Intrinsic::nearbyint,
      Intrinsic::pow,       Intrinsic::rint,     Intrinsic::round,
      Intrinsic::roundeven, Intrinsic::sadd_sat, Intrinsic::sin,
      Intrinsic::sinh,      Intrinsic::smax,     Intrinsic::smin,
      Intrinsic::sqrt,      Intrinsic::ssub_sat, Intrinsic::tan,
      Intrinsic::tanh,      Intrinsic::trunc,    Intrinsic::uadd_sat,
      Intrinsic::umax,      Intrinsic::umin,     Intrinsic::usub_sat};
  return is_contained(Known, Call.getIntrinsicID()) ||
         isa<DbgInfoIntrinsic>(Call);
}

/// Returns a type within \p T that SPIR-V lacks, or null.
static const Type *unsupportedIn(const Type *T) {
  if (isOddType(T) || T->isScalableTy() ||
      (T->isFloatingPointTy() && !T->isHalfTy() && !T->isFloatTy() &&
       !T->isDoubleTy()))
    return T;
  if (T->isTargetExtTy())
    return nullptr;
  for (const Type *Inner : T->subtypes())
    if (const Type *Found = unsupportedIn(Inner))
      return Found;
  return nullptr;
}

/// Device-side enqueue takes its block as a function, which is no pointer.
static bool takesBlock(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && Callee->isDeclaration() &&
         (Callee->getName().starts_with("__enqueue_kernel") ||
          Callee->getName().starts_with("__get_kernel_") ||
          Callee->getName().contains("__spirv_"));
}

static std::string faultInCall(const CallBase &Call) {
  if (Call.isInlineAsm())
    return "SPIR-V has no inline assembly";
  const auto *Callee =
      dyn_cast<Function>(Call.getCalledOperand()->stripPointerCasts());
  if (!Callee)
    return "SPIR-V has no indirect calls, and the target of this function "
           "pointer or virtual call is not known at compile time";
  if (Callee->getFunctionType() != Call.getFunctionType())
    return "this call does not match the definition of " +
           quotedName(Callee->getName());
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call)) {
    // These come with a variable-length array, which is reported itself.
    bool IsStackMark = is_contained(
        {Intrinsic::stacksave, Intrinsic::stackrestore}, Call.getIntrinsicID());
    if (isTranslated(*Intrinsic) || IsStackMark || isa<VAEndInst>(Call))
      return "";
    return isa<VAStartInst>(Call)
               ? "SPIR-V has no variadic functions"
               : "SPIR-V has no equivalent of " + quotedName(Callee->getName());
  }
  if (Callee->isVarArg() && !Callee->isDeclaration())
    return "SPIR-V has no variadic functions";
  return "";
}

static std::string faultIn(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (std::string Fault = Call ? faultInCall(*Call) : ""; !Fault.empty())
    return Fault;
  if (const auto *Slot = dyn_cast<AllocaInst>(&I);
      Slot && !Slot->isStaticAlloca())
    return "SPIR-V has no arrays whose length is known only at run time";
  if (isa<IndirectBrInst>(I))
    return "SPIR-V has no computed goto";
  if (const auto *Opaque = dyn_cast<TargetExtType>(I.getType());
      Opaque && isa<SelectInst>(I) &&
      is_contained({"spirv.Image", "spirv.Sampler"}, Opaque->getName()))
    return "SPIR-V cannot choose an image or a sampler at run time; use each "
           "in a branch of its own";
  if (I.isEHPad() || isa<InvokeInst, ResumeInst>(I))
    return "SPIR-V has no exceptions";
  if (const auto *Cast = dyn_cast<AddrSpaceCastInst>(&I)) {
    unsigned From = Cast->getSrcAddressSpace(),
             To = Cast->getDestAddressSpace();
    if (From == ConstantSpace || To == ConstantSpace ||
        (From != GenericSpace && To != GenericSpace))
      return "SPIR-V cannot convert a pointer between these address spaces";
  }

  const Type *Unsupported = unsupportedIn(I.getType());
  for (const Use &Operand : I.operands()) {
    if (!Unsupported)
      Unsupported = unsupportedIn(Operand->getType());
    if (Call && (Call->isCallee(&Operand) || takesBlock(*Call)))
      continue;
    // A block literal holds its function too, and the translator removes that.
    if (const auto *F = dyn_cast<Function>(Operand->stripPointerCasts());
        F && !F->getName().contains("_block_invoke"))
      return "SPIR-V has no function pointers, so the address of " +
             quotedName(F->getName()) + " cannot be taken";
  }
  return Unsupported ? "SPIR-V has no type like " + quotedType(*Unsupported)
                     : "";
}

/// The universal limits of SPIR-V that a source can reach.
static void checkLimits(const Module &M, DiagnosticList &Diags) {
  constexpr size_t MaxParameters = 255, MaxName = 65535, MaxMembers = 16383;
  auto CheckMembers = [&](const Value &At, const Type *T) {
    while (T && T->isArrayTy())
      T = T->getArrayElementType();
    if (T && T->isStructTy() && T->getStructNumElements() > MaxMembers)
      Diags.error(At, "SPIR-V allows a struct " + Twine(MaxMembers) +
                          " members, and this has " +
                          Twine(T->getStructNumElements()));
  };
  for (const GlobalValue &Symbol : M.global_values()) {
    CheckMembers(Symbol, Symbol.getValueType());
    if (Symbol.getName().size() > MaxName)
      Diags.error(Symbol, "SPIR-V allows a name " + Twine(MaxName) +
                              " characters, and this has " +
                              Twine(Symbol.getName().size()));
  }
  for (const Function &F : M) {
    if (F.arg_size() > MaxParameters)
      Diags.error(F, "SPIR-V allows a function " + Twine(MaxParameters) +
                         " parameters, and " + quotedName(F.getName()) +
                         " has " + Twine(F.arg_size()) +
                         "; pass some in a struct");
    for (const Argument &Parameter : F.args())
      CheckMembers(F, Parameter.getParamByValType());
    for (const Instruction &I : instructions(F))
      if (const auto *Slot = dyn_cast<AllocaInst>(&I))
        CheckMembers(I, Slot->getAllocatedType());
      else if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
        CheckMembers(I, Address->getSourceElementType());
  }
}

static bool holdsFunction(const Constant &C) {
  if (const auto *F = dyn_cast<Function>(&C))
    return !F->getName().contains("_block_invoke");
  return !isa<GlobalValue>(C) && any_of(C.operands(), [](const Value *Operand) {
    return isa<Constant>(Operand) && holdsFunction(*cast<Constant>(Operand));
  });
}

/// Without optimisation, the function that is listed only calls one for each
/// variable, and has no lines of its own.
static const Instruction &firstStep(const Function &F) {
  const Instruction &First = *F.front().getFirstNonPHIOrDbgOrAlloca();
  const auto *Call = dyn_cast<CallBase>(&First);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->empty()
             ? *Callee->front().getFirstNonPHIOrDbgOrAlloca()
             : First;
}

/// SPIR-V can mark a kernel as an initialiser, but runtimes do not run it, and
/// the variable would silently stay zero.
static void checkConstructors(const Module &M, DiagnosticList &Diags) {
  const GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
  if (!List || !List->hasInitializer())
    return;
  for (const Value *Entry : List->getInitializer()->operands())
    if (const auto *F = dyn_cast_or_null<Function>(
            cast<Constant>(Entry)->getAggregateElement(1));
        F && !F->empty())
      Diags.error(firstStep(*F),
                  "OpenCL runtimes do not run the constructor of a "
                  "program-scope variable; make it "
                  "constexpr, or set the variable in a kernel");
}

bool reportRecursion(Module &M, DiagnosticList &Diags) {
  bool Found = false;
  CallGraph Graph(M);
  for (auto Cycle = scc_begin(&Graph); !Cycle.isAtEnd(); ++Cycle) {
    if (!Cycle.hasCycle())
      continue;
    Found = true;
    for (CallGraphNode *Caller : *Cycle)
      for (const auto &[Call, Callee] : *Caller)
        if (Call && Callee->getFunction() && is_contained(*Cycle, Callee))
          Diags.error(**Call, "SPIR-V has no recursion, and this call to " +
                                  quotedName(Callee->getFunction()->getName()) +
                                  " is recursive");
  }
  return Found;
}

PreservedAnalyses CheckSPIRVSupportPass::run(Module &M,
                                             ModuleAnalysisManager &) {
  for (const Instruction *I : instructionsOf(M))
    if (std::string Fault = faultIn(*I); !Fault.empty())
      Diags.error(*I, Fault);
  for (const GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer() && !Variable.hasAppendingLinkage() &&
        holdsFunction(*Variable.getInitializer()))
      Diags.error(Variable, "SPIR-V has no function pointers, and " +
                                quotedName(Variable.getName()) + " holds one");
  checkLimits(M, Diags);
  checkConstructors(M, Diags);
  reportRecursion(M, Diags);
  return PreservedAnalyses::all();
}

} // namespace gpucc
