// Gives barriers, shuffles and votes their meaning on SPIR-V.
//
// OpenCL's sub-groups have no fixed width or shape, and runtimes get them wrong
// in divergent code. So a warp is 32 consecutive threads that talk through
// shared memory, by the functions in devicelib/hip/spirv/Collectives.cl. All
// that has to do with them is first inlined into the kernels.
//
// Needs a whole, optimised program with no indirect call. Leaves OpenCL's
// barriers, each of which every thread reaches, and shared memory named only in
// kernels.

#include "ControlFlow.h"
#include "gpucc/Support/BitcodeLibrary.h"
#include "gpucc/Transforms/PassRunner.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc::hip {
namespace {

/// Calls the library's collectives, with the memory that they need.
class Lowering {
public:
  explicit Lowering(Function &Kernel) : Kernel(Kernel) {}
  void run();

private:
  void lower(CallInst &Call, Value *IsActive);
  Value *any(IRBuilderBase &B, Value *Vote);

  Function &Kernel;
  GlobalVariable *Scratch = nullptr, *Votes = nullptr;
  AllocaInst *Round = nullptr;
};

} // namespace

void Lowering::lower(CallInst &Call, Value *IsActive) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments;
  StringRef Name = calleeName(Call) == primitive::SyncWarp
                       ? StringRef(primitive::Barrier)
                       : calleeName(Call);
  if (Name != primitive::Barrier) {
    if (!Scratch)
      Scratch = addScratch(Kernel, maxThreadsOf(Kernel));
    Arguments = {Scratch, IsActive};
  }
  // A thread that only attends has not computed the operands.
  for (Value *Operand : Call.args())
    Arguments.push_back(B.CreateSelect(
        IsActive, Operand, Constant::getNullValue(Operand->getType())));
  replaceAndErase(Call, callLibraryFunction(B, Name + "_together",
                                            Call.getType(), Arguments));
}

Value *Lowering::any(IRBuilderBase &B, Value *Vote) {
  Type *Word = B.getInt32Ty();
  if (!Votes) {
    Votes = addScratch(Kernel, 2);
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
      bool IsBarrier = calleeName(I) == "_Z7barrierj";
      if (IsBarrier && HasJustMet)
        I.eraseFromParent();
      else if (I.mayReadOrWriteMemory())
        HasJustMet = IsBarrier;
    }
  }
}

/// The library's malloc and printf, which never wait.
static bool isService(const Function &F) {
  return F.hasFnAttribute(Attribute::Cold) &&
         F.hasFnAttribute(Attribute::NoInline);
}

PreservedAnalyses LowerCollectivesPass::run(Module &M,
                                            ModuleAnalysisManager &Analyses) {
  SmallVector<Constant *> Shared;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == LocalSpace)
      Shared.push_back(&Variable);
  convertUsersOfConstantsToInstructions(Shared);
  // Runtimes expect shared memory to be named only in kernels, as in OpenCL C.
  FunctionSet Affected = functionsReaching(M, [&](Instruction &I) {
    return isCollective(I) || calleeName(I) == primitive::Exit || isFence(I) ||
           (mayPoll(I) && !isService(*I.getFunction())) ||
           namesLocalVariable(I);
  });
  if (Affected.empty() || reportRecursion(M, P.Diags))
    return PreservedAnalyses::none();
  SmallVector<Function *> Kernels(
      make_filter_range(Affected, [](Function *F) { return isKernel(*F); }));
  inlineIntoKernels(Affected);
  eraseUnusedFunctions(M);

  // These tidy up, and never copy a barrier.
  FunctionPassManager Simplify = requiredPasses(
      SROAPass(SROAOptions::ModifyCFG), InferAddressSpacesPass(GenericSpace),
      EarlyCSEPass(), InstCombinePass(), SimplifyCFGPass(), ADCEPass());
  for (Function *Kernel : Kernels) {
    returnAtExits(*Kernel);
    runOn(*Kernel, Simplify, Analyses);
    if (needsTurns(*Kernel))
      takeTurns(*Kernel);
    else if (any_of(instructions(*Kernel), isCollective))
      Lowering(*Kernel).run();
  }

  FunctionSet Added(Kernels.begin(), Kernels.end());
  if (Error E = linkLibrary(M, libraryFor(M),
                            [&](Function &F) { Added.insert(&F); })) {
    P.Diags.error(std::move(E));
    return PreservedAnalyses::none();
  }
  inlineIntoKernels(Added);
  eraseUnusedFunctions(M);
  for (Function *Kernel : Kernels) {
    runOn(*Kernel, Simplify, Analyses);
    dropRepeatedBarriers(*Kernel);
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
