// LLVM's pass of this name keeps what follows a call that never returns, and
// SimplifyCFG may move code across the edges that a lowering has chosen.
//
// Needs nothing. Leaves only blocks that can be reached from their entry.

#include "gpucc/Transforms/Utils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc {

PreservedAnalyses RemoveUnreachableBlocksPass::run(Module &M,
                                                   ModuleAnalysisManager &) {
  return forEachDefinition(M, [](Function &F) { removeUnreachableBlocks(F); });
}

} // namespace gpucc
