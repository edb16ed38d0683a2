// Checks each call of a built-in against the catalogue.
//
// The translator goes by the name alone. Given a call with the wrong arguments
// it crashes or emits nonsense, and what it does not know becomes an import.

#include "gpucc/Builtins/Catalogue.h"
#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc {

static std::string faultIn(const Function &F) {
  unsigned Count = F.arg_size() - F.hasStructRetAttr();
  std::optional<Builtin> B = findBuiltinFor(F);
  if (!B)
    return isDirectSPIRVName(F.getName())
               ? "unknown built-in " + quotedName(F.getName())
               : "";
  if (B->HasForeignTypes)
    return "undefined function " + quotedName(F.getName()) +
           "; it has the name of a built-in, so it has to be defined in the "
           "same command";
  if (Count < B->MinArguments || Count > B->MaxArguments) {
    std::string Expected = std::to_string(B->MinArguments);
    if (B->MaxArguments != B->MinArguments)
      Expected += B->MaxArguments == Builtin::Many
                      ? " or more"
                      : " to " + std::to_string(B->MaxArguments);
    return "built-in '" + B->Name + "' takes " + Expected +
           (Expected == "1" ? " argument" : " arguments") +
           ", and this call has " + std::to_string(Count);
  }
  return B->existsInSPIRV() ? ""
                            : "built-in " + quotedName(F.getName()) +
                                  " is not available for SPIR-V";
}

PreservedAnalyses CheckBuiltinsPass::run(Module &M, ModuleAnalysisManager &) {
  for (const Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic() && !F.use_empty())
      if (std::string Fault = faultIn(F); !Fault.empty())
        reportAtUses(F, Fault, Diags);
  return PreservedAnalyses::all();
}

} // namespace gpucc
