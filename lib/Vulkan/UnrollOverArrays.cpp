// Unrolls the loops that alone keep a private array from becoming registers.
//
// A GPU can index its registers only with a chain of selections, or not at all.
// LLVM's own limit on unrolling suits a CPU, and drivers have a low one too.
//
// Needs the optimiser to have run, and the loops' pragmas. Leaves the arrays
// for SROA.

#include "Shader.h"
#include "gpucc/Transforms/PassRunner.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gpucc::vulkan {

/// As many as a GPU has registers for.
static constexpr uint64_t MaxArrayBytes = 1024;
/// Of one nest of loops, once it is unrolled.
static constexpr uint64_t MaxInstructions = 4096;

using Loops = SmallSetVector<const Loop *, 8>;

/// The places in \p Array that are accessed. Empty if its address escapes.
static SmallSetVector<Value *, 16> pointersInto(AllocaInst &Array) {
  SmallSetVector<Value *, 16> Pointers;
  Pointers.insert(&Array);
  for (size_t I = 0; I < Pointers.size(); ++I)
    for (User *U : Pointers[I]->users())
      if (isa<GetElementPtrInst, PHINode, AddrSpaceCastInst>(U))
        Pointers.insert(U);
      else if (getLoadStorePointerOperand(U) != Pointers[I] &&
               !isa<IntrinsicInst>(U))
        return {};
  return Pointers;
}

/// Empty unless unrolling these makes every offset into \p Array a constant.
static Loops loopsOver(AllocaInst &Array, const LoopInfo &Nest,
                       ScalarEvolution &Evolution) {
  Loops Found;
  SmallSetVector<Value *, 16> Terms = pointersInto(Array);
  for (size_t Next = 1; Next < Terms.size(); ++Next) {
    if (isa<ConstantInt>(Terms[Next]))
      continue;
    auto *I = dyn_cast<Instruction>(Terms[Next]);
    if (!I || !isa<PHINode, GetElementPtrInst, BinaryOperator, CastInst,
                   ICmpInst, SelectInst, MinMaxIntrinsic>(I))
      return {};
    if (isa<PHINode>(I)) {
      const Loop *L = Nest.getLoopFor(I->getParent());
      if (!Nest.isLoopHeader(I->getParent()) ||
          !Evolution.getSmallConstantTripCount(L) ||
          (hasUnrollTransformation(L) & TM_Disable))
        return {};
      Found.insert(L);
    }
    Terms.insert(I->value_op_begin(), I->value_op_end() - isa<CallInst>(I));
  }
  return Found;
}

static uint64_t unrolledSize(const Loop &L, const Loops &Unrolled,
                             const LoopInfo &Nest, ScalarEvolution &Evolution) {
  uint64_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    if (Nest.getLoopFor(Block) == &L)
      Size += Block->size();
  for (const Loop *Inner : L)
    Size += unrolledSize(*Inner, Unrolled, Nest, Evolution);
  if (Unrolled.contains(&L))
    Size *= Evolution.getSmallConstantTripCount(&L);
  return std::min(Size, MaxInstructions + 1);
}

PreservedAnalyses UnrollOverArraysPass::run(Function &F,
                                            FunctionAnalysisManager &Analyses) {
  Loops Chosen;
  for (Instruction &I : F.getEntryBlock()) {
    auto *Array = dyn_cast<AllocaInst>(&I);
    if (!Array || !Array->isStaticAlloca() || F.hasOptNone() ||
        F.hasOptSize() ||
        *Array->getAllocationSize(F.getDataLayout()) > MaxArrayBytes)
      continue;
    auto &Nest = Analyses.getResult<LoopAnalysis>(F);
    auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
    Loops More = loopsOver(*Array, Nest, Evolution);
    More.set_union(Chosen);
    if (all_of(More, [&](const Loop *L) {
          return unrolledSize(*L, More, Nest, Evolution) <= MaxInstructions;
        }))
      Chosen = std::move(More);
  }
  if (Chosen.empty())
    return PreservedAnalyses::all();

  LLVMContext &Context = F.getContext();
  MDNode *Fully =
      MDNode::get(Context, MDString::get(Context, "llvm.loop.unroll.full"));
  for (const Loop *L : Chosen)
    L->setLoopID(makePostTransformationMetadata(
        Context, L->getLoopID(), {"llvm.loop.unroll."}, {Fully}));
  constexpr int Level = 2;
  return createFunctionToLoopPassAdaptor(
             LoopFullUnrollPass(Level, /*OnlyWhenForced=*/true))
      .run(F, Analyses);
}

} // namespace gpucc::vulkan
