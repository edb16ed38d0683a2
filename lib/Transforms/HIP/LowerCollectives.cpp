// Gives barriers, shuffles and votes their meaning on SPIR-V.
//
// OpenCL's sub-groups have no fixed width or shape, and runtimes get them wrong
// in divergent code. So a warp is 32 consecutive threads that talk through
// shared memory, by the functions in devicelib/hip/spirv/Collectives.cl. All
// that has to do with them is first inlined into the kernels.

#include "Internal.h"
#include "gpucc/Support/BitcodeLibrary.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc::hip {
namespace {

constexpr unsigned WarpSize = 32, MaxBlockSize = 1024;

/// Calls the library's collectives, with the memory that they need.
class Lowering {
public:
  explicit Lowering(Function &Kernel) : Kernel(Kernel) {}
  void run();

private:
  void lower(CallInst &Call, Value *IsActive);
  Value *any(IRBuilderBase &B, Value *Vote);
  GlobalVariable *sharedWords(unsigned Count);

  Function &Kernel;
  GlobalVariable *Scratch = nullptr, *Votes = nullptr;
  AllocaInst *Round = nullptr;
};

/// A few of LLVM's passes, which tidy up and never copy a barrier.
class Simplifier {
public:
  Simplifier() {
    Builder.registerModuleAnalyses(Modules);
    Builder.registerFunctionAnalyses(Functions);
    Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
    Passes.addPass(SROAPass(SROAOptions::ModifyCFG));
    Passes.addPass(InferAddressSpacesPass(GenericSpace));
    Passes.addPass(EarlyCSEPass());
    Passes.addPass(InstCombinePass());
    Passes.addPass(SimplifyCFGPass());
    Passes.addPass(ADCEPass());
  }
  void run(Function &F) {
    Passes.run(F, Functions);
    Functions.clear();
  }

private:
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  PassBuilder Builder;
  FunctionPassManager Passes;
};

} // namespace

GlobalVariable *Lowering::sharedWords(unsigned Count) {
  Type *Words = ArrayType::get(Type::getInt32Ty(Kernel.getContext()), Count);
  auto *Variable =
      new GlobalVariable(*Kernel.getParent(), Words, /*isConstant=*/false,
                         GlobalValue::InternalLinkage, UndefValue::get(Words),
                         Kernel.getName() + ".scratch", nullptr,
                         GlobalValue::NotThreadLocal, LocalSpace);
  Variable->setAlignment(Align(sizeof(uint32_t)));
  Kernel.addFnAttr(
      ScratchAttribute,
      std::to_string(Kernel.getFnAttributeAsParsedInteger(ScratchAttribute) +
                     Count * sizeof(uint32_t)));
  return Variable;
}

void Lowering::lower(CallInst &Call, Value *IsActive) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments;
  if (calleeName(Call) != primitive::Barrier) {
    if (!Scratch)
      Scratch = sharedWords(alignTo(Kernel.getFnAttributeAsParsedInteger(
                                        MaxBlockSizeAttribute, MaxBlockSize),
                                    WarpSize));
    Arguments = {Scratch, IsActive};
  }
  // A thread that only attends has not computed the operands.
  for (Value *Operand : Call.args())
    Arguments.push_back(B.CreateSelect(
        IsActive, Operand, Constant::getNullValue(Operand->getType())));
  replaceAndErase(Call, callLibraryFunction(B, calleeName(Call) + "_together",
                                            Call.getType(), Arguments));
}

Value *Lowering::any(IRBuilderBase &B, Value *Vote) {
  Type *Word = B.getInt32Ty();
  if (!Votes) {
    Votes = sharedWords(2);
    IRBuilder<> Entry(&*Kernel.front().begin());
    Round = Entry.CreateAlloca(Word);
    Entry.SetInsertPoint(Kernel.front().getTerminator());
    for (Value *Start : {cast<Value>(Round), cast<Value>(Votes),
                         Entry.CreateConstGEP1_32(Word, Votes, 1)})
      Entry.CreateStore(Entry.getInt32(0), Start);
    callLibraryFunction(Entry, primitive::Barrier + "_together",
                        Entry.getVoidTy());
  }
  Value *Number = B.CreateAdd(B.CreateLoad(Word, Round), B.getInt32(1));
  B.CreateStore(Number, Round);
  return callLibraryFunction(B, "__gpucc_any_together", B.getInt1Ty(),
                             {Votes, Number, Vote});
}

void Lowering::run() {
  auto Lower = [&](CallInst &Call, Value *IsActive) { lower(Call, IsActive); };
  auto Any = [&](IRBuilderBase &B, Value *Vote) { return any(B, Vote); };
  convergeKernel(Kernel, {Lower, Any});
}

/// Inlines \p Functions, none of them recursive, into the kernels among them.
static void inlineIntoKernels(const FunctionSet &Functions) {
  for (Function *Kernel :
       make_filter_range(Functions, [](Function *F) { return isKernel(*F); })) {
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(*Kernel))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Calls.push_back(Call);
    while (!Calls.empty()) {
      CallBase *Call = Calls.pop_back_val();
      InlineFunctionInfo Info;
      if (Functions.contains(Call->getCalledFunction()) &&
          InlineFunction(*Call, Info, false, nullptr, /*InsertLifetime=*/false)
              .isSuccess())
        append_range(Calls, Info.InlinedCallSites);
    }
  }
}

static void eraseUnused(Module &M) {
  for (bool Erased = true; std::exchange(Erased, false);)
    for (Function &F : make_early_inc_range(M))
      if (F.hasLocalLinkage() && !isKernel(F) && F.isDefTriviallyDead()) {
        F.eraseFromParent();
        Erased = true;
      }
}

static void returnAtExits(Function &Kernel) {
  for (BasicBlock &Block : Kernel) {
    auto Exit = find_if(
        Block, [](Instruction &I) { return calleeName(I) == primitive::Exit; });
    if (Exit == Block.end())
      continue;
    changeToUnreachable(&*Exit);
    Block.getTerminator()->eraseFromParent();
    IRBuilder<>(&Block).CreateRetVoid();
    Kernel.removeFnAttr(Attribute::NoReturn);
  }
}

static void dropRepeatedBarriers(Function &Kernel) {
  for (BasicBlock &Block : Kernel) {
    bool HasJustMet = false;
    for (Instruction &I : make_early_inc_range(Block)) {
      bool IsBarrier = isBarrier(I);
      if (IsBarrier && HasJustMet)
        I.eraseFromParent();
      else if (I.mayReadOrWriteMemory())
        HasJustMet = IsBarrier;
    }
  }
}

void lowerCollectives(Module &M, DiagnosticList &Diags) {
  SmallVector<Constant *> Shared;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == LocalSpace)
      Shared.push_back(&Variable);
  convertUsersOfConstantsToInstructions(Shared);
  // Runtimes expect shared memory to be named only in kernels, as in OpenCL C.
  FunctionSet Affected = functionsReaching(M, [&](Instruction &I) {
    return isCollective(I) || calleeName(I) == primitive::Exit ||
           (I.isVolatile() && !Shared.empty()) ||
           any_of(I.operands(), [](Value *V) {
             return isa<GlobalVariable>(V) &&
                    V->getType()->getPointerAddressSpace() == LocalSpace;
           });
  });
  if (Affected.empty() || reportRecursion(M, Diags))
    return;
  SmallVector<Function *> Kernels(
      make_filter_range(Affected, [](Function *F) { return isKernel(*F); }));
  // pinLoads has to see the loads of a kernel that has barriers.
  FunctionSet Meeting = functionsReaching(M, isCollective);
  for (size_t I = 0; I < Meeting.size(); ++I)
    for (Instruction &Each : instructions(*Meeting[I]))
      if (auto *Call = dyn_cast<CallInst>(&Each))
        if (Function *Callee = Call->getCalledFunction();
            Callee && !Callee->empty() && !Callee->doesNotAccessMemory() &&
            !Callee->hasFnAttribute(Attribute::Cold))
          Meeting.insert(Callee);
  Affected.set_union(Meeting);
  inlineIntoKernels(Affected);

  eraseUnused(M);

  Simplifier Simplify;
  for (Function *Kernel : Kernels) {
    returnAtExits(*Kernel);
    Simplify.run(*Kernel);
    keepLockStep(*Kernel);
    if (any_of(instructions(*Kernel), isCollective))
      Lowering(*Kernel).run();
  }

  FunctionSet Added(Kernels.begin(), Kernels.end());
  if (Error E =
          linkLibrary(M, libraryFor(M), [&](Function &F) { Added.insert(&F); }))
    return Diags.error(std::move(E));
  inlineIntoKernels(Added);
  eraseUnused(M);
  for (Function *Kernel : Kernels) {
    Simplify.run(*Kernel);
    dropRepeatedBarriers(*Kernel);
    pinLoads(*Kernel);
  }
}

} // namespace gpucc::hip
