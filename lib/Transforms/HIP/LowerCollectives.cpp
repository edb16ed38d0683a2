// Gives barriers, shuffles and votes their meaning on SPIR-V.
//
// Sub-groups have no fixed width, and a device need not have them. So a warp is
// consecutive threads that talk through shared memory. For the HIP runtime, a
// kernel with warp operations gets a second form beside that, in which each
// warp is a sub-group. All that has to do with either is first inlined into the
// kernels.
//
// Needs a whole, optimised program with no indirect call. Leaves OpenCL's
// barriers, each of which every thread reaches, and shared memory named only in
// kernels.

#include "Collectives.h"
#include "ControlFlow.h"
#include "gpucc/Transforms/PassRunner.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/ReplaceConstant.h"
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
    const Function *JustMet = nullptr;
    for (Instruction &I : make_early_inc_range(Block)) {
      StringRef Name = calleeName(I);
      bool IsBarrier =
          Name == "_Z7barrierj" || Name == "_Z17sub_group_barrierj";
      if (IsBarrier && JustMet == calleeOf(I))
        I.eraseFromParent();
      else if (IsBarrier)
        JustMet = calleeOf(I);
      else if (I.mayReadOrWriteMemory() && !Name.contains("sub_group_"))
        JustMet = nullptr;
    }
  }
}

static bool hasWarpOperation(Function &Kernel) {
  return any_of(instructions(Kernel), [](Instruction &I) {
    return isCollective(I) && !meetsBlock(I);
  });
}

/// Has \p Kernel run the body of \p Form where the hardware has its warps.
static void addHardwareForm(Function &Kernel, Function &Form) {
  BasicBlock &Entry = Kernel.front();
  for (Instruction &I : make_early_inc_range(Entry))
    if (isa<AllocaInst>(I) && &I != &Entry.front())
      I.moveBefore(&Entry.front());
  BasicBlock *Emulated =
      Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca());
  Entry.getTerminator()->eraseFromParent();
  IRBuilder<> B(BasicBlock::Create(Kernel.getContext(), "", &Kernel));
  if (DISubprogram *Scope = Kernel.getSubprogram())
    B.SetCurrentDebugLocation(
        DILocation::get(B.getContext(), Scope->getLine(), 0, Scope));
  // The kernel's own copy of a struct argument serves both.
  Form.setAttributes({});
  CallInst *Call = B.CreateCall(
      &Form, SmallVector<Value *>(make_pointer_range(Kernel.args())));
  B.CreateRetVoid();
  B.SetInsertPoint(&Entry);
  CallInst *Query =
      callLibraryFunction(B, primitive::HasHardwareWarps, B.getInt1Ty());
  Query->getCalledFunction()->setDoesNotAccessMemory();
  B.CreateCondBr(Query, Call->getParent(), Emulated);
  inlineCalls(Kernel, [&](CallInst &Other) { return &Other == Call; });
  Form.eraseFromParent();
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
  SmallVector<std::pair<Function *, Function *>> HardwareForms;
  for (Function *Kernel : Kernels) {
    returnAtExits(*Kernel);
    runOn(*Kernel, Simplify, Analyses);
    if (needsTurns(*Kernel)) {
      takeTurns(*Kernel);
      continue;
    }
    if (needsRuntime(M) && hasWarpOperation(*Kernel)) {
      ValueToValueMapTy Unused;
      HardwareForms.emplace_back(Kernel, CloneFunction(Kernel, Unused));
      useHardwareWarps(*HardwareForms.back().second);
    }
    if (any_of(instructions(*Kernel), isCollective))
      emulateWarps(*Kernel);
  }
  append_range(Kernels, make_second_range(HardwareForms));

  FunctionSet Added(Kernels.begin(), Kernels.end());
  if (Error E = linkDeviceLibrary(M, [&](Function &F) { Added.insert(&F); })) {
    P.Diags.error(std::move(E));
    return PreservedAnalyses::none();
  }
  inlineIntoKernels(Added);
  eraseUnusedFunctions(M);
  for (Function *Kernel : Kernels) {
    runOn(*Kernel, Simplify, Analyses);
    dropRepeatedBarriers(*Kernel);
  }
  for (auto [Kernel, Form] : HardwareForms) {
    countScratch(*Kernel,
                 Form->getFnAttributeAsParsedInteger(ScratchAttribute));
    addHardwareForm(*Kernel, *Form);
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
