// Moves barriers to where runtimes handle them.
//
// Intel's runtime for CPUs loses values across a call to a function that has
// one (the quirk barriers-in-helpers), so those are inlined into the kernels.
// Then barriers are taken out of the loops that work-items go round unevenly
// (the quirk uneven-loops).
//
//   for (int i = 0; i <= get_local_id(0); ++i)
//     if (i == 0)
//       barrier(CLK_LOCAL_MEM_FENCE);
//
// All work-items reach that barrier, once. But PoCL ends each round of a loop
// that has a barrier with one more, so all go round as often as the last. In
// such a kernel, each barrier is reached by way of one block that all have in
// common, and from there on the loop has none.
//
// Needs the optimiser to have run. Leaves no kernel that calls a function with
// a barrier.

#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/Divergence.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace gpucc {

using Predicate = function_ref<bool(const Instruction &)>;

static constexpr StringLiteral Barrier = "_Z7barrierj";

static bool meetsGroup(const Function &F) {
  std::optional<Builtin> Known = findBuiltinFor(F);
  return Known && (F.getName() == Barrier ||
                   StringRef(Known->Name).starts_with("work_group_"));
}

static bool hasUnevenLoop(Function &F, Predicate Meets) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  auto HasBarrier = [&](BasicBlock *Block) { return any_of(*Block, Meets); };
  std::optional<std::vector<BasicBlock *>> Divergent;
  return any_of(Loops.getLoopsInPreorder(), [&](const Loop *L) {
    if (none_of(L->blocks(), HasBarrier) || !canGoRound(*L, HasBarrier))
      return false;
    if (!Divergent)
      Divergent = divergentBranches(F);
    return any_of(*Divergent, [&](BasicBlock *Block) {
      return L->contains(Block) && L->isLoopExiting(Block);
    });
  });
}

static void lift(Function &Kernel, Predicate Meets) {
  BasicBlock &Exit = isolate(Kernel, Meets);
  demoteValues(Kernel);
  BasicBlock *Start = Kernel.front().getSingleSuccessor();
  SmallVector<BasicBlock *> Places = {Start, &Exit};
  for (Instruction &I : make_filter_range(instructions(Kernel), Meets))
    Places.push_back(I.getParent());

  IRBuilder<> B(BasicBlock::Create(Kernel.getContext(), "", &Kernel));
  BasicBlock *Common = B.GetInsertBlock();
  PHINode *Next = B.CreatePHI(B.getInt32Ty(), Places.size());
  // It keeps an optimiser from sending each edge straight on again.
  FunctionCallee Callee = Kernel.getParent()->getOrInsertFunction(
      Barrier, B.getVoidTy(), B.getInt32Ty());
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  constexpr unsigned LocalFence = 1;
  B.CreateCall(Callee, B.getInt32(LocalFence))
      ->setCallingConv(CallingConv::SPIR_FUNC);
  SwitchInst *Choice = B.CreateSwitch(Next, Common);
  for (auto [Index, Place] : enumerate(Places)) {
    BasicBlock *Detour = BasicBlock::Create(B.getContext(), "", &Kernel);
    Place->replaceAllUsesWith(Detour);
    IRBuilder<>(Detour).CreateBr(Common);
    Next->addIncoming(B.getInt32(Index), Detour);
    if (Place == Start)
      Choice->setDefaultDest(Place);
    else
      Choice->addCase(B.getInt32(Index), Place);
  }
}

PreservedAnalyses LiftBarriersPass::run(Module &M, ModuleAnalysisManager &) {
  FunctionSet Meeting;
  for (Function &F : M)
    if (!F.use_empty() && meetsGroup(F))
      Meeting.insert(&F);
  if (Meeting.empty())
    return PreservedAnalyses::all();
  auto Meets = [&](const Instruction &I) {
    return Meeting.contains(calleeOf(I));
  };
  FunctionSet Reaching = functionsReaching(M, Meets);
  SmallVector<Function *> Kernels(
      make_filter_range(Reaching, [](Function *F) { return isKernel(*F); }));
  if (Kernels.size() != Reaching.size()) {
    if (reportRecursion(M, Diags))
      return PreservedAnalyses::all();
    inlineIntoKernels(Reaching);
    eraseUnusedFunctions(M);
  }
  for (Function *Kernel : Kernels)
    if (hasUnevenLoop(*Kernel, Meets))
      lift(*Kernel, Meets);
  return PreservedAnalyses::none();
}

} // namespace gpucc
