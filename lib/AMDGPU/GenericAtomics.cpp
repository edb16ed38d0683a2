// Gives OpenCL C 3.0 its atomics, which take global, local and private
// pointers.
//
// The device libraries are written in OpenCL C 2.0. Their overloads differ only
// in the address space, which is one digit of the symbol.
//
// Needs to come before the libraries are linked. Leaves no call of another
// overload.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc::amdgpu {

static std::string genericOverloadOf(StringRef Symbol) {
  constexpr StringLiteral Space = "PU3AS";
  std::string Generic = Symbol.str();
  for (size_t At = 0; (At = Symbol.find(Space, At)) != StringRef::npos;)
    Generic[At += Space.size()] = '0';
  return Generic;
}

static void callGeneric(CallInst &Call, StringRef Symbol) {
  IRBuilder<> B(&Call);
  SmallVector<Type *> Types;
  for (Use &Argument : Call.args()) {
    if (Argument->getType()->isPointerTy())
      Argument = B.CreateAddrSpaceCast(Argument, B.getPtrTy());
    Types.push_back(Argument->getType());
  }
  Call.setCalledFunction(Call.getModule()->getOrInsertFunction(
      Symbol, FunctionType::get(Call.getType(), Types, /*isVarArg=*/false),
      Call.getCalledFunction()->getAttributes()));
}

PreservedAnalyses UseGenericAtomicsPass::run(Module &M,
                                             ModuleAnalysisManager &) {
  for (Function &F : make_early_inc_range(M)) {
    std::optional<Builtin> Known =
        F.getName().contains("U7_Atomic") ? findBuiltinFor(F) : std::nullopt;
    if (!Known || Known->HasForeignTypes)
      continue;
    std::string Generic = genericOverloadOf(F.getName());
    if (Generic == F.getName())
      continue;
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledFunction() == &F)
        callGeneric(*Call, Generic);
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc::amdgpu
