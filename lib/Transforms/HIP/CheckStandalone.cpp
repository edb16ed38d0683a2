// Reports what needs the HIP runtime, in a module for any other host.
//
// Needs the optimiser to have run. Leaves the module as it is.

#include "Internal.h"

using namespace llvm;

namespace gpucc::hip {

PreservedAnalyses CheckStandalonePass::run(Module &M, ModuleAnalysisManager &) {
  if (Function *Messages = M.getFunction(primitive::Messages);
      Messages && !Messages->use_empty())
    reportAtUses(
        *Messages,
        "assert needs the HIP runtime; build a program, or pass -DNDEBUG",
        Diags);
  // OpenCL's own printf takes no generic format.
  if (Function *Printf = M.getFunction("printf");
      Printf && Printf->empty() && !Printf->use_empty())
    reportAtUses(*Printf, "printf needs the HIP runtime; build a program",
                 Diags);
  for (const GlobalVariable &Variable : M.globals())
    if (isDynamicShared(Variable) && !Variable.use_empty())
      Diags.error(
          Variable,
          "dynamic shared memory needs the HIP runtime; build a program");
  return PreservedAnalyses::all();
}

} // namespace gpucc::hip
