// Keeps, of the two forms that a kernel with warp operations has, those that
// one module is to offer.
//
// A shader keeps both, and a specialisation constant chooses. OpenCL has no
// such constant before SPIR-V 1.1, and a device without sub-groups would refuse
// the module. So there each form has a module of its own.
//
// Needs the hidden arguments added, so that all the modules agree on them.
// Leaves primitive::HasHardwareWarps only in a shader, and nothing unused.

#include "Internal.h"
#include "gpucc/Transforms/PassRunner.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;

namespace gpucc::hip {

PreservedAnalyses ChooseWarpsPass::run(Module &M,
                                       ModuleAnalysisManager &Analyses) {
  FunctionSet Twofold = functionsReaching(M, [](Instruction &I) {
    return calleeName(I) == primitive::HasHardwareWarps;
  });
  if (Twofold.empty())
    return PreservedAnalyses::all();
  answer(M, primitive::IsShader, P.Warps == WarpForm::Both);
  if (P.Warps != WarpForm::Both)
    answer(M, primitive::HasHardwareWarps, P.Warps == WarpForm::Hardware);

  FunctionPassManager Fold =
      requiredPasses(InstSimplifyPass(), SimplifyCFGPass(),
                     SROAPass(SROAOptions::PreserveCFG), ADCEPass());
  for (Function *Kernel : Twofold)
    runOn(*Kernel, Fold, Analyses);
  if (P.Warps == WarpForm::Hardware) {
    Metadata *Width = ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(M.getContext()), P.WarpSize));
    for (Function &F : make_early_inc_range(M))
      if (Twofold.contains(&F))
        F.setMetadata("intel_reqd_sub_group_size",
                      MDNode::get(M.getContext(), Width));
      else if (isKernel(F) && F.use_empty())
        F.eraseFromParent();
    eraseUnusedFunctions(M);
  }
  // The translator would ask for the capabilities of a built-in that is only
  // declared.
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
