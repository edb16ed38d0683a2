// Inlines each function that names a kernel's local variable.
//
// OpenCL C declares such a variable in a kernel, and a helper gets its address
// as an argument. The optimiser may put the variable itself in the argument's
// place. PoCL looks for it only in kernels, and leaves the helper with other
// memory (the quirk locals-in-helpers).
//
// Needs the optimiser to have run. Leaves local variables named in kernels
// only.

#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

static bool isLocalVariable(const Value *V) {
  if (const auto *Expression = dyn_cast<ConstantExpr>(V))
    return any_of(Expression->operand_values(), isLocalVariable);
  return isa<GlobalVariable>(V) &&
         V->getType()->getPointerAddressSpace() == LocalSpace;
}

bool namesLocalVariable(const Instruction &I) {
  return any_of(I.operand_values(), isLocalVariable);
}

PreservedAnalyses NameLocalsInKernelsPass::run(Module &M,
                                               ModuleAnalysisManager &) {
  FunctionSet Naming = functionsReaching(M, [](Instruction &I) {
    return !isKernel(*I.getFunction()) && namesLocalVariable(I);
  });
  if (Naming.empty() || reportRecursion(M, Diags))
    return PreservedAnalyses::all();
  inlineIntoKernels(Naming);
  eraseUnusedFunctions(M);
  return PreservedAnalyses::none();
}

} // namespace gpucc
