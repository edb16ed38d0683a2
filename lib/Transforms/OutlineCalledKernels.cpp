// Lets an AMDGPU kernel call another, as OpenCL allows.
//
// A kernel reads its arguments from the kernel-argument segment, so it cannot
// be called. Each called kernel gets a copy that is an ordinary function, and
// the calls go there.
//
// Needs IR straight from Clang, which passes an argument that the kernel reads
// in place as a private pointer where a constant one is declared, and only ever
// copies from it in the kernel. Leaves well-typed IR. A call to a kernel that
// is defined elsewhere stays, for a second run after linking.

#include "gpucc/Transforms/CalledKernels.h"
#include "gpucc/Transforms/Passes.h"

using namespace llvm;

namespace gpucc {

PreservedAnalyses OutlineCalledKernelsPass::run(Module &M,
                                                ModuleAnalysisManager &) {
  return outlineCalledKernels(M) ? PreservedAnalyses::none()
                                 : PreservedAnalyses::all();
}

} // namespace gpucc
