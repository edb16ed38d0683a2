// gpucc's LLVM passes. Passes.def lists them, and each is explained at the top
// of its own file.

#ifndef GPUCC_TRANSFORMS_PASSES_H
#define GPUCC_TRANSFORMS_PASSES_H

#include "gpucc/Builtins/Catalogue.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/IR/PassManager.h"

namespace gpucc {

class DiagnosticList;
class PassRunner;
struct KernelInterface;
namespace amdgpu {
struct GPU;
}
namespace hip {
struct Program;
}
namespace spirv {
class TargetEnvironment;
}
namespace vulkan {
class Shader;
}

/// What a pass is constructed from.
namespace given {
struct Nothing {};
struct Diagnostics {
  explicit Diagnostics(DiagnosticList &Diags) : Diags(Diags) {}
  DiagnosticList &Diags;
};
struct Environment {
  explicit Environment(const spirv::TargetEnvironment &Target)
      : Target(Target) {}
  const spirv::TargetEnvironment &Target;
};
struct Interface {
  explicit Interface(KernelInterface &Described) : Described(Described) {}
  KernelInterface &Described;
};
struct HIPProgram {
  explicit HIPProgram(hip::Program &P) : P(P) {}
  hip::Program &P;
};
struct Shader {
  explicit Shader(vulkan::Shader &S) : S(S) {}
  vulkan::Shader &S;
};
struct GPU {
  explicit GPU(const amdgpu::GPU &On) : On(On) {}
  const amdgpu::GPU &On;
};
} // namespace given

/// Rewrites optimised IR into the subset that the translator turns into valid
/// and correct SPIR-V, and reports whatever has no such form.
void legalizeForSPIRV(PassRunner &Passes,
                      const spirv::TargetEnvironment &Target);

bool isKernel(const llvm::Function &F);

/// Nothing for a function that has a body, or is not a built-in.
std::optional<Builtin> findBuiltinFor(const llvm::Function &F);

/// Reports an error at each use of a function or variable.
void reportAtUses(const llvm::GlobalValue &Symbol, const llvm::Twine &Message,
                  DiagnosticList &Diags);

} // namespace gpucc

/// A module pass, which neither optnone nor -opt-bisect-limit skips.
#define PASS(Name, Namespace, Class, Given)                                    \
  namespace Namespace {                                                        \
  struct Class : given::Given, llvm::PassInfoMixin<Class> {                    \
    using given::Given::Given;                                                 \
    llvm::PreservedAnalyses run(llvm::Module &M,                               \
                                llvm::ModuleAnalysisManager &);                \
    static bool isRequired() { return true; }                                  \
  };                                                                           \
  }
/// An optimisation, for LLVM's own pipeline.
#define FUNCTION_PASS(Name, Namespace, Class)                                  \
  namespace Namespace {                                                        \
  struct Class : llvm::PassInfoMixin<Class> {                                  \
    llvm::PreservedAnalyses run(llvm::Function &F,                             \
                                llvm::FunctionAnalysisManager &);              \
  };                                                                           \
  }
#include "gpucc/Transforms/Passes.def"

#endif
