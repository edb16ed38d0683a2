// The walk shared by the passes that replace each value of an unwanted type by
// several values of a wanted one: a vector by its lanes, an integer by limbs.

#ifndef GPUCC_LIB_TRANSFORMS_VALUESPLITTER_H
#define GPUCC_LIB_TRANSFORMS_VALUESPLITTER_H

#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/InstSimplifyFolder.h"

namespace gpucc {

class DiagnosticList;

using Parts = llvm::SmallVector<llvm::Value *, 4>;
/// Splitting makes many operations with 0 and all-ones, which this folds away.
using FoldingBuilder = llvm::IRBuilder<llvm::InstSimplifyFolder>;

class ValueSplitter {
public:
  ValueSplitter(llvm::Module &M, DiagnosticList &Diags)
      : Layout(M.getDataLayout()), Widest(widestInteger(Layout)),
        B(M.getContext(), llvm::InstSimplifyFolder(Layout)), Diags(Diags) {}
  virtual ~ValueSplitter() = default;

  /// Needs a function without unreachable blocks.
  void run(llvm::Function &F);

protected:
  virtual bool isSplit(llvm::Type *T) const = 0;
  virtual bool needsRewrite(const llvm::Instruction &I) const;
  /// The parts of a constant, or of a value whose type is not split.
  virtual Parts split(llvm::Value *V) = 0;
  /// Builds a value of a type that is not split from its parts.
  virtual llvm::Value *join(const Parts &Values, llvm::Type *T) = 0;
  /// Emits the replacement of \p I and returns its parts, which are none for an
  /// instruction without a value. Returns nothing if there is no replacement.
  virtual std::optional<Parts> rewrite(llvm::Instruction &I) = 0;

  Parts partsOf(llvm::Value *V);
  /// The address \p Offset bytes into what a load or store accesses.
  std::pair<llvm::Value *, llvm::Align> addressAt(llvm::Instruction &Access,
                                                  uint64_t Offset);

  const llvm::DataLayout &Layout;
  const unsigned Widest;
  FoldingBuilder B;

private:
  void replace(llvm::Instruction &I);
  using StandIns = std::vector<std::pair<llvm::Instruction *, llvm::PHINode *>>;
  void connect(llvm::PHINode &Phi, StandIns &Finished);

  DiagnosticList &Diags;
  llvm::DenseMap<llvm::Value *, Parts> Split;
};

} // namespace gpucc

#endif
