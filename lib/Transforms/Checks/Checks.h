// The parts of CheckAccessesPass.
//
//   Accesses.cpp  which bytes an instruction touches
//   Bounds.cpp    which object a pointer is into, and where
//   Recorder.cpp  how a fault reaches the host

#ifndef GPUCC_LIB_TRANSFORMS_CHECKS_CHECKS_H
#define GPUCC_LIB_TRANSFORMS_CHECKS_CHECKS_H

#include "gpucc/Offload/Checks.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Analysis/InstSimplifyFolder.h"

namespace gpucc::checks {

/// What can be decided at once leaves no code.
using Builder = llvm::IRBuilder<llvm::InstSimplifyFolder>;

struct Access {
  llvm::Value *Pointer;
  /// From the pointer. Both have the width of an index.
  llvm::Value *Offset, *Bytes;
  bool Writes;
};

/// \p B is before \p I.
llvm::SmallVector<Access, 2> accessesOf(llvm::Instruction &I, Builder &B);
/// The number of elements of an asynchronous copy, and otherwise null.
llvm::Use *countOfGroupCopy(llvm::Instruction &I);

/// Numbers the entries of a module's AccessChecks.
class Legend {
public:
  explicit Legend(AccessChecks &Checks) : Checks(Checks) {}
  uint32_t access(const llvm::Instruction &I, bool Writes);
  uint32_t object(const llvm::Twine &Description);

private:
  AccessChecks &Checks;
  llvm::StringMap<uint32_t> Accesses[2], Objects;
};

/// A function that is being checked.
struct Subject {
  llvm::Function &F;
  /// Null unless it is a kernel.
  const FunctionInterface *Kernel;
  /// The buffer of Offload/Checks.h.
  llvm::Value *Buffer;
  bool IsOfHIPProgram;
  Legend &Names;

  const llvm::DataLayout &layout() const { return F.getDataLayout(); }
  llvm::Type *indexType() const {
    return layout().getIndexType(Buffer->getType());
  }
};

/// Has the name of a variable outlast inlining.
void noteName(llvm::AllocaInst &Variable);

struct Bounds {
  /// Of the pointer in its object, and of that object.
  llvm::Value *Offset, *Size;
  /// Its number in the Legend. Zero if it is not known, and nothing is checked.
  llvm::Value *Object;
};

class BoundsFinder {
public:
  explicit BoundsFinder(const Subject &S) : S(S) {}
  /// Adds code that computes them wherever \p Pointer is available.
  Bounds of(llvm::Value *Pointer);

private:
  Bounds compute(llvm::Value &Pointer, Builder &B);
  Bounds ofChoice(llvm::PHINode &Choice);
  Bounds ofVariable(llvm::GlobalVariable &Variable, Builder &B);
  Bounds ofArgument(llvm::Argument &A, Builder &B);
  Bounds amongAllocations(llvm::Value &Pointer, const llvm::Twine &Name,
                          Builder &B);
  Bounds amongArguments(llvm::Value &Pointer, Builder &B);
  Bounds whole(llvm::Value *Size, const llvm::Twine &Name);
  Bounds unknown();
  llvm::Value *constant(uint64_t Number);
  llvm::Value *sizeWord(unsigned Index, Builder &B);

  const Subject &S;
  llvm::DenseMap<llvm::Value *, Bounds> Known;
};

/// Keeps a work-item's first fault in private memory, and hands it to the host
/// when the work-item leaves the function. That is far less code than a report
/// at each access.
class Recorder {
public:
  explicit Recorder(const Subject &S);
  void record(Builder &B, llvm::Value *IsFault, uint32_t Number,
              const Access &A, const Bounds &Of, llvm::Value *Offset);
  /// Call this last.
  void reportAtExits();

private:
  void reportBefore(llvm::Instruction &Exit);

  enum { AccessNumber, Object, Bytes, Offset, Size, Count };
  const Subject &S;
  llvm::AllocaInst *Kept[Count];
};

} // namespace gpucc::checks

#endif
