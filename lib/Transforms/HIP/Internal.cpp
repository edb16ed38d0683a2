#include "Internal.h"
#include "gpucc/Support/Installation.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace gpucc::hip {

static constexpr StringLiteral Mark = "gpucc.hip";

void markModule(Module &M, bool NeedsRuntime) {
  M.addModuleFlag(Module::Max, Mark, NeedsRuntime);
}

bool needsRuntime(const Module &M) {
  const auto *Value =
      mdconst::dyn_extract_or_null<ConstantInt>(M.getModuleFlag(Mark));
  return Value && Value->isOne();
}
bool isMarked(const Module &M) { return M.getModuleFlag(Mark); }

void castKernelPointers(Module &M) {
  for (Function &Kernel : make_filter_range(M, isKernel))
    for (Argument &Pointer : Kernel.args()) {
      auto *Store = Pointer.hasOneUse()
                        ? dyn_cast<StoreInst>(Pointer.user_back())
                        : nullptr;
      if (!Store || !Pointer.getType()->isPointerTy())
        continue;
      const auto *Slot =
          dyn_cast<AllocaInst>(Store->getPointerOperand()->stripPointerCasts());
      if (Slot && Slot->getAllocatedType()->isPointerTy())
        Store->setOperand(0, IRBuilder<>(Store).CreateAddrSpaceCast(
                                 &Pointer, Slot->getAllocatedType()));
    }
}

std::string libraryFor(const Module &M) {
  return installedPath(
      Twine("share/gpucc/devicelib/hip-") +
      (Triple(M.getTargetTriple()).isAMDGCN() ? "amdgpu" : "spirv64") + ".bc");
}

CallInst *callLibraryFunction(IRBuilderBase &B, const Twine &Name, Type *Result,
                              ArrayRef<Value *> Arguments) {
  Module &M = *B.GetInsertBlock()->getModule();
  SmallVector<Type *> Parameters;
  for (const Value *Argument : Arguments)
    Parameters.push_back(Argument->getType());
  FunctionCallee Callee = M.getOrInsertFunction(
      Name.str(), FunctionType::get(Result, Parameters, /*isVarArg=*/false));
  CallInst *Call = B.CreateCall(Callee, Arguments);
  if (!Triple(M.getTargetTriple()).isAMDGCN()) {
    Call->setCallingConv(CallingConv::SPIR_FUNC);
    cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  }
  return Call;
}

FunctionSet functionsReaching(Module &M,
                              function_ref<bool(Instruction &)> Wanted) {
  FunctionSet Found;
  for (Function &F : M)
    if (any_of(instructions(F), Wanted))
      Found.insert(&F);
  for (size_t I = 0; I < Found.size(); ++I)
    for (User *U : Found[I]->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Found.insert(Call->getFunction());
  return Found;
}

} // namespace gpucc::hip
