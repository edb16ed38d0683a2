// The instructions through which work-items depend on each other.

#ifndef GPUCC_LIB_TRANSFORMS_COOPERATION_H
#define GPUCC_LIB_TRANSFORMS_COOPERATION_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Function.h"

namespace gpucc {

/// Classifies the instructions of one module, as it is when this is made.
class Cooperation {
public:
  explicit Cooperation(const llvm::Module &M);

  /// A barrier, a fence or a group operation, or a call that may hide one:
  /// beyond it, a work-item may see what another has stored.
  bool synchronizes(const llvm::Instruction &I) const;
  /// A shuffle, a broadcast or the like, whose result is another's operand.
  bool exchanges(const llvm::Instruction &I) const;

private:
  enum class Effect { None, Synchronizes, Exchanges };
  static Effect effectOf(const llvm::Function &F);

  llvm::DenseMap<const llvm::Function *, Effect> Effects;
};

} // namespace gpucc

#endif
