// If the target has no 64-bit integers, has the passes that follow compute them
// in 32-bit words.
//
// Needs the optimiser to have run. Leaves a data layout that tells them so.

#include "gpucc/SPIRV/Environment.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

static bool holdsLong(const Type *T) {
  return T->isIntegerTy(64) || any_of(T->subtypes(), holdsLong);
}

static bool takesLong(const Function &Kernel) {
  const MDNode *Types = Kernel.getMetadata("kernel_arg_base_type");
  return holdsLong(Kernel.getFunctionType()) ||
         (Types && any_of(Types->operands(), [](const MDOperand &Operand) {
            const auto *Name = dyn_cast_or_null<MDString>(Operand);
            return Name &&
                   is_contained({"long", "ulong"},
                                Name->getString().take_until([](char C) {
                                  return C == '*' || C == ' ';
                                }));
          }));
}

/// Two words are no substitute in a built-in or an atomic.
static bool needsLong(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    return Callee && Callee->isDeclaration() && !Callee->isIntrinsic() &&
           (holdsLong(I.getType()) || any_of(Call->args(), [](const Use &A) {
              return holdsLong(A->getType());
            }));
  }
  return I.isAtomic() &&
         holdsLong((isa<StoreInst>(I) ? I.getOperand(0) : &I)->getType());
}

/// Most such integers are not the source's: the optimiser widens sums, products
/// and copies, and Clang gathers bit-fields. A module that asks the device for
/// the type is left as it is, and is refused with the name of the feature.
PreservedAnalyses LimitIntegersPass::run(Module &M, ModuleAnalysisManager &) {
  if (Target.allows(spirv::Capability::Int64) ||
      M.getDataLayout().getPointerSizeInBits() != 32 ||
      any_of(M, [](const Function &F) {
        return (isKernel(F) && takesLong(F)) ||
               any_of(instructions(F), needsLong);
      }))
    return PreservedAnalyses::all();
  M.setDataLayout(M.getDataLayoutStr() + "-n8:16:32");
  return PreservedAnalyses::none();
}

} // namespace gpucc
