// What the passes and both back ends ask about a module's symbols.

#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {

bool isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::SPIR_KERNEL ||
         F.getCallingConv() == CallingConv::AMDGPU_KERNEL;
}

std::optional<Builtin> findBuiltinFor(const Function &F) {
  if (!F.isDeclaration() || F.isIntrinsic())
    return std::nullopt;
  return findBuiltin(F.getName(), F.arg_size() - F.hasStructRetAttr());
}

void reportAtUses(const GlobalValue &Symbol, const Twine &Message,
                  DiagnosticList &Diags) {
  bool Reported = false;
  // A use list is in no useful order, so the module is walked instead.
  for (const Function &F : *Symbol.getParent())
    for (const Instruction &I : instructions(F))
      if (is_contained(I.operands(), &Symbol)) {
        Diags.error(I, Message);
        Reported = true;
      }
  if (!Reported)
    Diags.error(Symbol, Message);
}

} // namespace gpucc
