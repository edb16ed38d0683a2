// The back end generates code in the order of the call graph, and then counts
// the registers of every function, even of one that the graph never reached.
//
// Needs nothing. Leaves no function that the back end would not reach.

#include "gpucc/Transforms/Utils.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc::amdgpu {

PreservedAnalyses
RemoveDeadFunctionsPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  forEachDefinition(M, [](Function &F) { EliminateUnreachableBlocks(F); });
  GlobalDCEPass().run(M, Analyses);
  return PreservedAnalyses::none();
}

} // namespace gpucc::amdgpu
