#include "ControlFlow.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;

namespace gpucc::hip {

Shape::Shape(Function &F) : Dominators(F), Loops(Dominators) {
  // A loop stands among the blocks around it where its header does.
  DenseMap<const Loop *, SmallVector<BasicBlock *>> Members;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    const Loop *Own = Loops.getLoopFor(Block);
    Members[Own].push_back(Block);
    if (Loops.isLoopHeader(Block))
      Members[Own->getParentLoop()].push_back(Block);
  }
  auto Append = [&](auto &Self, const Loop *Outer) -> void {
    for (BasicBlock *Block : Members.at(Outer)) {
      if (const Loop *Inner = Loops.getLoopFor(Block); Inner != Outer) {
        Self(Self, Inner);
        continue;
      }
      Position[Block] = Order.size();
      Order.push_back(Block);
    }
  };
  Append(Append, nullptr);
}

} // namespace gpucc::hip
