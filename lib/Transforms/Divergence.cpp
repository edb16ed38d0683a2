// Finds the branches and addresses on which the work-items of a group may
// disagree.
//
// LLVM's uniformity analysis does the work. It is told what differs between
// them to begin with: their indices, their own memory, and whatever they
// race for.
//
// Needs a struct argument that they change to have been copied.

#include "gpucc/Transforms/Divergence.h"
#include "gpucc/Transforms/Calls.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;

namespace gpucc {
namespace {

class BlockTarget : public TargetTransformInfoImplCRTPBase<BlockTarget> {
public:
  explicit BlockTarget(const DataLayout &Layout)
      : TargetTransformInfoImplCRTPBase(Layout) {}

  bool hasBranchDivergence(const Function * = nullptr) const { return true; }
  bool isSourceOfDivergence(const Value *V) const;
  bool isAlwaysUniform(const Value *V) const {
    // This is HIP's __syncthreads_count.
    return calleeName(*V) == "__gpucc_count";
  }

private:
  bool isPure(const Function &F) const;

  mutable DenseMap<const Function *, bool> Purity;
};

} // namespace

/// Whether equal arguments give equal results in all work-items of a group.
bool BlockTarget::isPure(const Function &F) const {
  if (!F.doesNotAccessMemory())
    return false;
  // The indices go by OpenCL's names, or in a shader by SPIR-V's.
  if (F.isDeclaration())
    return none_of(ArrayRef<StringRef>{"local_id", "global_id", "linear_id",
                                       "sub_group", "__spirv_", "Invocation",
                                       "Subgroup"},
                   [&](StringRef Part) { return F.getName().contains(Part); });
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

static UniformityInfo &analyze(Function &F, FunctionAnalysisManager &Analyses) {
  Analyses.registerPass([] {
    return TargetIRAnalysis([](const Function &Of) {
      return TargetTransformInfo(BlockTarget(Of.getDataLayout()));
    });
  });
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  return Analyses.getResult<UniformityInfoAnalysis>(F);
}

std::vector<Value *> divergentReads(Function &F) {
  FunctionAnalysisManager Analyses;
  UniformityInfo &Uniformity = analyze(F, Analyses);
  std::vector<Value *> Found;
  for (Instruction &I : instructions(F))
    if (isa<LoadInst, MemTransferInst>(I))
      if (Use &Address = I.getOperandUse(!isa<LoadInst>(I));
          Uniformity.isDivergentUse(Address))
        Found.push_back(Address);
  return Found;
}

std::vector<BasicBlock *> divergentBranches(Function &F) {
  FunctionAnalysisManager Analyses;
  UniformityInfo &Uniformity = analyze(F, Analyses);
  std::vector<BasicBlock *> Found;
  for (BasicBlock &Block : F)
    if (Block.getTerminator()->getNumSuccessors() > 1 &&
        Uniformity.hasDivergentTerminator(Block))
      Found.push_back(&Block);
  return Found;
}

} // namespace gpucc
