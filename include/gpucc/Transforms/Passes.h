// gpucc's LLVM passes. Each is explained at the top of its own file.

#ifndef GPUCC_TRANSFORMS_PASSES_H
#define GPUCC_TRANSFORMS_PASSES_H

#include "gpucc/Builtins/Catalogue.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/IR/PassManager.h"

namespace gpucc {

class DiagnosticList;
namespace spirv {
class TargetEnvironment;
}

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
/// A module pass that uses what the target allows.
#define TARGETED_PASS(Name, Class)                                             \
  struct Class : llvm::PassInfoMixin<Class> {                                  \
    explicit Class(const spirv::TargetEnvironment &Target) : Target(Target) {} \
    llvm::PreservedAnalyses run(llvm::Module &M,                               \
                                llvm::ModuleAnalysisManager &);                \
    static bool isRequired() { return true; }                                  \
    const spirv::TargetEnvironment &Target;                                    \
  };
#include "gpucc/Transforms/Passes.def"

/// Appends the pass that Passes.def lists as \p Name; false if there is none.
bool addPassByName(llvm::ModulePassManager &Passes, llvm::StringRef Name,
                   const spirv::TargetEnvironment &Target,
                   DiagnosticList &Diags);

/// Runs passes that ask for no analysis, as all of gpucc's do.
void runWithoutAnalyses(llvm::ModulePassManager &Passes, llvm::Module &M);

/// Rewrites optimised IR into the subset that the translator turns into valid
/// and correct SPIR-V, and reports whatever has no such form.
void legalizeForSPIRV(llvm::Module &M, const spirv::TargetEnvironment &Target,
                      DiagnosticList &Diags);

bool isKernel(const llvm::Function &F);

/// Nothing for a function that has a body, or is not a built-in.
std::optional<Builtin> findBuiltinFor(const llvm::Function &F);

/// Reports an error at each use of a function or variable.
void reportAtUses(const llvm::GlobalValue &Symbol, const llvm::Twine &Message,
                  DiagnosticList &Diags);

} // namespace gpucc

#endif
