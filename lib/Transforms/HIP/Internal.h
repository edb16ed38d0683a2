// What the steps of HIP's lowering share.

#ifndef GPUCC_LIB_TRANSFORMS_HIP_INTERNAL_H
#define GPUCC_LIB_TRANSFORMS_HIP_INTERNAL_H

#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/SetVector.h"

namespace gpucc::hip {

/// The functions that the device library declares and leaves to the compiler.
namespace primitive {
inline constexpr llvm::StringLiteral Barrier = "__gpucc_barrier",
                                     Exchange = "__gpucc_exchange",
                                     Ballot = "__gpucc_ballot",
                                     Count = "__gpucc_count",
                                     Exit = "__gpucc_exit",
                                     Messages = "__gpucc_messages",
                                     Shared = "__gpucc_shared",
                                     Variables = "__gpucc_variables";
} // namespace primitive

/// On a kernel, how many bytes of its shared memory are the compiler's own.
inline constexpr llvm::StringLiteral ScratchAttribute = "gpucc-scratch-bytes";

inline llvm::StringRef calleeName(const llvm::Value &V) {
  const auto *Call = llvm::dyn_cast<llvm::CallInst>(&V);
  return Call && Call->getCalledFunction()
             ? Call->getCalledFunction()->getName()
             : "";
}

/// An operation in which the threads of a block or a warp meet.
inline bool isCollective(const llvm::Instruction &I) {
  return llvm::is_contained({primitive::Barrier, primitive::Exchange,
                             primitive::Ballot, primitive::Count},
                            calleeName(I));
}

/// OpenCL's own barrier, which the collectives are made of.
inline bool isBarrier(const llvm::Instruction &I) {
  return calleeName(I) == "_Z7barrierj";
}

inline constexpr llvm::StringLiteral GlobalIndex = "_Z13get_global_idj";

inline bool isDynamicShared(const llvm::GlobalVariable &V) {
  return V.getAddressSpace() == LocalSpace && V.isDeclaration();
}

/// Calls a function of the device library, and declares it if need be.
llvm::CallInst *
callLibraryFunction(llvm::IRBuilderBase &B, const llvm::Twine &Name,
                    llvm::Type *Result,
                    llvm::ArrayRef<llvm::Value *> Arguments = {});

using FunctionSet = llvm::SmallSetVector<llvm::Function *, 8>;

/// The functions that have such an instruction, or call one that does.
FunctionSet
functionsReaching(llvm::Module &M,
                  llvm::function_ref<bool(llvm::Instruction &)> Wanted);

/// The blocks whose branch may send the threads of one block different ways.
std::vector<llvm::BasicBlock *> divergentBranches(llvm::Function &Kernel);

/// How a kernel's collective operations are to be carried out.
struct CollectiveBuilder {
  /// Replaces a collective by code that every thread of the block runs.
  llvm::function_ref<void(llvm::CallInst &, llvm::Value *IsActive)> Lower;
  /// Whether a condition holds in any thread of the block.
  llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &, llvm::Value *)> Any;
};

/// Reorders a kernel so that every thread of a block reaches every collective.
void convergeKernel(llvm::Function &Kernel, const CollectiveBuilder &Builder);

/// Adds the barriers that code written for warps in lock step leaves out.
void keepLockStep(llvm::Function &Kernel);

/// Keeps a runtime from repeating a load after a barrier.
void pinLoads(llvm::Function &Kernel);

/// Moves the program's variables into one block, which code finds through
/// primitive::Variables.
void gatherVariables(llvm::Module &M, offload::Manifest &Manifest,
                     DiagnosticList &Diags);

} // namespace gpucc::hip

#endif
