// Walking a module's calls, and flattening them.

#ifndef GPUCC_TRANSFORMS_CALLS_H
#define GPUCC_TRANSFORMS_CALLS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace gpucc {

using FunctionSet = llvm::SmallSetVector<llvm::Function *, 8>;

/// Null for anything but a direct call.
inline llvm::Function *calleeOf(const llvm::Value &V) {
  const auto *Call = llvm::dyn_cast<llvm::CallInst>(&V);
  return Call ? Call->getCalledFunction() : nullptr;
}

inline llvm::StringRef calleeName(const llvm::Value &V) {
  const llvm::Function *Callee = calleeOf(V);
  return Callee ? Callee->getName() : "";
}

/// Whether an operand is the address of a variable in local memory.
bool namesLocalVariable(const llvm::Instruction &I);

/// The functions that have such an instruction, or call one that does.
FunctionSet
functionsReaching(llvm::Module &M,
                  llvm::function_ref<bool(llvm::Instruction &)> Wanted);

FunctionSet recursiveFunctions(llvm::Module &M);

/// gpucc's inliner. It inlines the calls that \p Wanted picks, and those that
/// this brings in. That has to stop picking, so a recursive function is its own
/// concern. \p Failed hears of a call that LLVM cannot inline.
void inlineCalls(
    llvm::Function &F, llvm::function_ref<bool(llvm::CallInst &)> Wanted,
    llvm::function_ref<void(llvm::CallInst &, llvm::StringRef Reason)> Failed =
        nullptr);

/// Inlines \p Functions, none of them recursive, into the kernels among them.
void inlineIntoKernels(const FunctionSet &Functions);

/// Erases the internal functions that nothing calls.
void eraseUnusedFunctions(llvm::Module &M);

} // namespace gpucc

#endif
