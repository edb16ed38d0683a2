// Finds the branches on which the threads of a block may disagree.
//
// LLVM's uniformity analysis does the work. It is told what differs between
// threads to begin with: their indices, their own memory, and whatever they
// race for.
//
// Needs a struct argument that threads change to have been copied.

#include "ControlFlow.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;

namespace gpucc::hip {
namespace {

class BlockTarget : public TargetTransformInfoImplCRTPBase<BlockTarget> {
public:
  explicit BlockTarget(const DataLayout &Layout)
      : TargetTransformInfoImplCRTPBase(Layout) {}

  bool hasBranchDivergence(const Function * = nullptr) const { return true; }
  bool isSourceOfDivergence(const Value *V) const;
  bool isAlwaysUniform(const Value *V) const {
    return calleeName(*V) == primitive::Count;
  }

private:
  bool isPure(const Function &F) const;

  mutable DenseMap<const Function *, bool> Purity;
};

} // namespace

/// Whether equal arguments give equal results in all threads of a block.
bool BlockTarget::isPure(const Function &F) const {
  if (!F.doesNotAccessMemory())
    return false;
  if (F.isDeclaration())
    return F.getName() != LocalIndex && F.getName() != GlobalIndex;
  if (auto Known = Purity.find(&F); Known != Purity.end())
    return Known->second;
  bool IsPure = all_of(instructions(F), [&](const Instruction &I) {
    return !isa<CallInst>(I) || (calleeOf(I) && isPure(*calleeOf(I)));
  });
  return Purity[&F] = IsPure;
}

bool BlockTarget::isSourceOfDivergence(const Value *V) const {
  if (const auto *Call = dyn_cast<CallInst>(V))
    return !isAlwaysUniform(V) &&
           (!Call->getCalledFunction() || !isPure(*Call->getCalledFunction()));
  const auto *I = dyn_cast<Instruction>(V);
  return I && (isa<AllocaInst>(I) || I->isAtomic() || I->isVolatile());
}

std::vector<BasicBlock *> divergentBranches(Function &Kernel) {
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] {
    return TargetIRAnalysis([](const Function &F) {
      return TargetTransformInfo(BlockTarget(F.getParent()->getDataLayout()));
    });
  });
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  UniformityInfo &Uniformity =
      Analyses.getResult<UniformityInfoAnalysis>(Kernel);

  std::vector<BasicBlock *> Found;
  for (BasicBlock &Block : Kernel)
    if (Block.getTerminator()->getNumSuccessors() > 1 &&
        Uniformity.hasDivergentTerminator(Block))
      Found.push_back(&Block);
  return Found;
}

} // namespace gpucc::hip
