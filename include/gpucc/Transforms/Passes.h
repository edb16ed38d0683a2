// gpucc's LLVM passes. Each is explained at the top of its own file.

#ifndef GPUCC_TRANSFORMS_PASSES_H
#define GPUCC_TRANSFORMS_PASSES_H

#include "llvm/IR/GlobalValue.h"
#include "llvm/IR/PassManager.h"

namespace gpucc {

class DiagnosticList;

/// A module pass that cannot fail. It also runs on optnone functions.
#define PASS(Name, Class)                                                      \
  struct Class : llvm::PassInfoMixin<Class> {                                  \
    llvm::PreservedAnalyses run(llvm::Module &M,                               \
                                llvm::ModuleAnalysisManager &);                \
    static bool isRequired() { return true; }                                  \
  };
/// A module pass that reports what it cannot deliver.
#define REPORTING_PASS(Name, Class)                                            \
  struct Class : llvm::PassInfoMixin<Class> {                                  \
    explicit Class(DiagnosticList &Diags) : Diags(Diags) {}                    \
    llvm::PreservedAnalyses run(llvm::Module &M,                               \
                                llvm::ModuleAnalysisManager &);                \
    static bool isRequired() { return true; }                                  \
    DiagnosticList &Diags;                                                     \
  };
#include "gpucc/Transforms/Passes.def"

/// Appends the pass that Passes.def lists as \p Name; false if there is none.
bool addPassByName(llvm::ModulePassManager &Passes, llvm::StringRef Name,
                   DiagnosticList &Diags);

/// Runs passes that ask for no analysis, as all of gpucc's do.
void runWithoutAnalyses(llvm::ModulePassManager &Passes, llvm::Module &M);

/// Rewrites optimised IR into the subset that the translator turns into valid
/// and correct SPIR-V, and reports whatever has no such form.
void legalizeForSPIRV(llvm::Module &M, DiagnosticList &Diags);

bool isKernel(const llvm::Function &F);

/// Reports each use of a function or variable that nothing defines.
void reportUndefined(const llvm::GlobalValue &Symbol, DiagnosticList &Diags);

} // namespace gpucc

#endif
