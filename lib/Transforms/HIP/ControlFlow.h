// Where the threads of a block go their own ways, and how they are brought
// together again.

#ifndef GPUCC_LIB_TRANSFORMS_HIP_CONTROLFLOW_H
#define GPUCC_LIB_TRANSFORMS_HIP_CONTROLFLOW_H

#include "Internal.h"
#include "gpucc/Transforms/Divergence.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include <map>

namespace gpucc::hip {

/// A function's loops, and the order in which a GPU would run its blocks.
struct Shape {
  explicit Shape(llvm::Function &F);

  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  /// Each edge leads forwards unless it closes a loop, and a loop's blocks are
  /// all together.
  std::vector<llvm::BasicBlock *> Order;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Position;
};

/// A loop that may go round until another thread changes what it reads.
struct Wait {
  llvm::Loop *Spin;
  llvm::SmallVector<llvm::Instruction *, 1> Polls;
};

/// Whether \p I is of a kind that a thread can wait with.
bool mayPoll(llvm::Instruction &I);
std::vector<Wait> findWaits(const llvm::LoopInfo &Loops);

/// Which of some blocks, called stops, a thread may have ahead of it. It does
/// not go round a loop again, but may leave it by any exit.
class Precedence {
public:
  Precedence(const Shape &Kernel, llvm::ArrayRef<llvm::BasicBlock *> Stops);

  /// A bit for each stop that can follow this edge.
  llvm::BitVector beyond(const llvm::BasicBlock *From,
                         const llvm::BasicBlock *To) const;
  bool leadsTo(unsigned Stop, unsigned Other) const {
    return Stop != Other && Ahead.at(Stops[Stop])[Other];
  }
  /// Whether their conditions show that no thread comes to both.
  bool areExclusive(unsigned Stop, unsigned Other);

private:
  const llvm::BitVector &threadsWhere(llvm::Value *Condition, bool Holds);

  const Shape &Kernel;
  llvm::ArrayRef<llvm::BasicBlock *> Stops;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::BitVector> Ahead;
  std::map<std::pair<llvm::Value *, bool>, llvm::BitVector> Threads;
};

/// How a kernel's collective operations are to be carried out.
struct CollectiveBuilder {
  /// Replaces a collective by code that every thread of the block runs.
  llvm::function_ref<void(llvm::CallInst &, llvm::Value *IsActive)> Lower;
  /// Whether a condition holds in any thread of the block. Unless InBlock is
  /// set, it is enough to ask the warp.
  llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &, llvm::Value *,
                                   bool InBlock)>
      Any;
};

/// Reorders a kernel so that every thread of a block reaches every collective.
void convergeKernel(llvm::Function &Kernel, const CollectiveBuilder &Builder);

/// Whether some threads have to pause, so that others can get further: no one
/// order of the code is then right for them all.
bool needsTurns(llvm::Function &Kernel);
/// Rewrites such a kernel, and its collectives.
void takeTurns(llvm::Function &Kernel);

} // namespace gpucc::hip

#endif
