// Where the work-items of a group go their own ways, and what it takes to
// rearrange a kernel around that.

#ifndef GPUCC_TRANSFORMS_DIVERGENCE_H
#define GPUCC_TRANSFORMS_DIVERGENCE_H

#include "llvm/IR/Module.h"

namespace llvm {
class Loop;
}

namespace gpucc {

/// The blocks whose branch may send the work-items of one group different ways.
std::vector<llvm::BasicBlock *> divergentBranches(llvm::Function &F);

/// The addresses that may differ among the work-items that read from them.
std::vector<llvm::Value *> divergentReads(llvm::Function &F);

/// Whether there is a way round the loop through no block that is \p Avoided.
bool canGoRound(const llvm::Loop &L,
                llvm::function_ref<bool(llvm::BasicBlock *)> Avoided);

/// Gives the kernel an entry with no branch, one exit, and a block of its own
/// for each instruction that is \p Wanted. Returns the exit.
llvm::BasicBlock &
isolate(llvm::Function &Kernel,
        llvm::function_ref<bool(const llvm::Instruction &)> Wanted);

/// Sends through memory every value that leaves its block, so that edges can
/// be added without regard to dominance.
void demoteValues(llvm::Function &Kernel);

} // namespace gpucc

#endif
