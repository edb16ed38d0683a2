// Checks each call of a built-in against the catalogue.
//
// The translator goes by the name alone. Given a call with the wrong arguments
// it crashes or emits nonsense, and what it does not know becomes an import.
//
// Needs nothing. Leaves the module as it is.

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

/// Some arguments become literals of the instruction, or have rules of their
/// own.
static StringRef faultInArguments(const CallBase &Call, StringRef Name) {
  auto ConstantAt = [&](unsigned Index) -> std::optional<uint64_t> {
    const auto *Value = Index < Call.arg_size()
                            ? dyn_cast<ConstantInt>(Call.getArgOperand(Index))
                            : nullptr;
    return Value ? std::optional(Value->getLimitedValue()) : std::nullopt;
  };
  if (Name.starts_with("sub_group_clustered_") &&
      !isPowerOf2_64(ConstantAt(Call.arg_size() - 1).value_or(0)))
    return "the size of a cluster has to be a constant power of two";

  if (Name == "atomic_flag_clear_explicit") {
    auto Order = static_cast<AtomicOrderingCABI>(ConstantAt(1).value_or(0) & 7);
    if (Order == AtomicOrderingCABI::acquire ||
        Order == AtomicOrderingCABI::acq_rel)
      return "clearing a flag is a store, which cannot acquire";
  }

  constexpr uint64_t Addressing = 0xe, MirroredRepeat = 8, Filters = 0x30;
  if (uint64_t Sampler = ConstantAt(0).value_or(0);
      Name == "__translate_sampler_initializer" &&
      ((Sampler & Addressing) > MirroredRepeat ||
       (Sampler & Filters) == Filters))
    return "a sampler has one addressing mode and one filter";
  return "";
}

static void checkCalls(const Function &F, DiagnosticList &Diags) {
  if (std::string Fault = faultIn(F); !Fault.empty())
    return reportAtUses(F, Fault, Diags);
  if (std::optional<Builtin> B = findBuiltinFor(F))
    for (const User *U : F.users())
      if (const auto *Call = dyn_cast<CallBase>(U))
        if (StringRef Fault = faultInArguments(*Call, B->Name); !Fault.empty())
          Diags.error(*Call, Fault);
}

PreservedAnalyses CheckBuiltinsPass::run(Module &M, ModuleAnalysisManager &) {
  for (const Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic() && !F.use_empty())
      checkCalls(F, Diags);
  return PreservedAnalyses::all();
}

} // namespace gpucc
