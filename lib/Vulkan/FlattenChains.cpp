// Inlines the links of a long chain of calls, from the top down.
//
// LLVM's inliner and our own work from the bottom up, so each link would get a
// copy of all those below it, and be optimised with them. The validator, too,
// walks the rest of the chain from each link that stays. So a link with one
// caller is optimised alone, and then copied once. A driver inlines everything
// in any case.
//
// Needs a whole program. Leaves no such link.

#include "Shader.h"
#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace gpucc::vulkan {

/// Ordinary code stays below this, and is left to the optimiser's judgement.
constexpr unsigned ShortChain = 16;

static bool hasOneCall(const Function &F) {
  const auto *Call =
      F.hasOneUse() ? dyn_cast<CallInst>(F.user_back()) : nullptr;
  return Call && Call->getCalledFunction() == &F && !isKernel(F) &&
         F.isDiscardableIfUnused();
}

/// The functions with one call and a long chain below them, callees first.
static std::vector<Function *> findLinks(Module &M) {
  std::vector<Function *> Links;
  if (M.size() <= ShortChain)
    return Links;
  DenseMap<const CallGraphNode *, unsigned> Heights;
  CallGraph Graph(M);
  for (auto Group = scc_begin(&Graph); !Group.isAtEnd(); ++Group) {
    const CallGraphNode *Node = Group->front();
    // Recursion is reported later.
    if (Group.hasCycle() || !Node->getFunction())
      continue;
    unsigned Height = 0;
    for (const auto &[Call, Callee] : *Node)
      Height = std::max(Height, Heights.lookup(Callee) + 1);
    Heights[Node] = Height;
    if (Height > ShortChain && hasOneCall(*Node->getFunction()))
      Links.push_back(Node->getFunction());
  }
  return Links;
}

/// Before the optimiser, which would inline a long chain link by link.
PreservedAnalyses KeepLinksApartPass::run(Module &M, ModuleAnalysisManager &) {
  for (Function *F : findLinks(M)) {
    F->removeFnAttr(Attribute::AlwaysInline);
    F->addFnAttr(Attribute::NoInline);
  }
  return PreservedAnalyses::none();
}

/// Done after the inlining, this would hand the uses of an argument up from
/// link to link, gathering more at each.
static void promoteVariables(Function &F) {
  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && isAllocaPromotable(Slot))
      Slots.push_back(Slot);
  DominatorTree Tree(F);
  PromoteMemToReg(Slots, Tree);
}

PreservedAnalyses FlattenChainsPass::run(Module &M, ModuleAnalysisManager &) {
  std::vector<Function *> Found = findLinks(M);
  FunctionSet Links(Found.begin(), Found.end()), Tops;
  for (Function *Link : Links)
    if (Function *Caller = cast<CallInst>(Link->user_back())->getFunction();
        !Links.contains(Caller))
      Tops.insert(Caller);
  for (Function *Top : Tops)
    inlineCalls(*Top, [&](CallInst &Call) {
      if (!Links.contains(Call.getCalledFunction()))
        return false;
      promoteVariables(*Call.getCalledFunction());
      // Otherwise the ends of all the links gather in one block, and are moved
      // again for each.
      Call.getParent()->splitBasicBlock(Call.getNextNode());
      return true;
    });
  for (Function *Link : reverse(Links))
    if (Link->use_empty())
      Link->eraseFromParent();
  return PreservedAnalyses::none();
}

} // namespace gpucc::vulkan
