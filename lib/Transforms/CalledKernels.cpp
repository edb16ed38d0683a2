#include "gpucc/Transforms/CalledKernels.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc {

/// Gives each in-place argument of \p Call the type that \p Callee declares.
static void castArguments(CallInst &Call, Function &Kernel, Function &Callee) {
  IRBuilder<> B(&Call);
  for (Argument &Parameter : Kernel.args()) {
    if (!Parameter.hasByRefAttr())
      continue;
    unsigned Index = Parameter.getArgNo();
    Value *Pointer = Call.getArgOperand(Index);
    while (auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer))
      Pointer = Cast->getPointerOperand();
    Call.setArgOperand(
        Index, B.CreateAddrSpaceCast(Pointer, Callee.getArg(Index)->getType()));
  }
}

/// A memcpy is overloaded on its pointer types, which have just changed.
static void retypeCopies(Argument &Parameter) {
  for (User *U : to_vector(Parameter.users()))
    if (auto *Copy = dyn_cast<MemCpyInst>(U)) {
      IRBuilder<>(Copy)
          .CreateMemCpy(Copy->getRawDest(), Copy->getDestAlign(),
                        Copy->getRawSource(), Copy->getSourceAlign(),
                        Copy->getLength(), Copy->isVolatile())
          ->copyMetadata(*Copy);
      Copy->eraseFromParent();
    }
}

static Function *copyAsFunction(Function &Kernel) {
  LLVMContext &Context = Kernel.getContext();
  SmallVector<Type *> Types;
  for (Argument &Parameter : Kernel.args())
    Types.push_back(Parameter.hasByRefAttr()
                        ? PointerType::get(Context, AMDGPUAS::FLAT_ADDRESS)
                        : Parameter.getType());
  Function *Copy =
      Function::Create(FunctionType::get(Kernel.getReturnType(), Types, false),
                       GlobalValue::InternalLinkage, Kernel.getName() + ".body",
                       Kernel.getParent());
  ValueToValueMapTy Map;
  for (auto [Old, New] : zip(Kernel.args(), Copy->args()))
    Map[&Old] = &New;
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Copy, &Kernel, Map,
                    CloneFunctionChangeType::LocalChangesOnly, Returns);

  Copy->setCallingConv(CallingConv::C);
  Copy->setLinkage(GlobalValue::InternalLinkage);
  // The work-group size is the calling kernel's.
  Copy->removeFnAttr("amdgpu-flat-work-group-size");
  Copy->removeFnAttr("uniform-work-group-size");
  DISubprogram *Subprogram = Copy->getSubprogram();
  Copy->clearMetadata();
  Copy->setSubprogram(Subprogram);
  for (Argument &Parameter : Copy->args())
    if (Parameter.hasByRefAttr())
      retypeCopies(Parameter);
  return Copy;
}

static SmallVector<CallInst *> callsTo(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallInst>(U.getUser());
        Call && Call->isCallee(&U) &&
        Call->getFunctionType() == F.getFunctionType())
      Calls.push_back(Call);
  return Calls;
}

bool outlineCalledKernels(Module &M) {
  SmallVector<Function *> Kernels;
  for (Function &F : M)
    if (F.getCallingConv() == CallingConv::AMDGPU_KERNEL && !callsTo(F).empty())
      Kernels.push_back(&F);

  for (Function *Kernel : Kernels) {
    Function *Callee = Kernel->empty() ? Kernel : copyAsFunction(*Kernel);
    for (CallInst *Call : callsTo(*Kernel)) {
      castArguments(*Call, *Kernel, *Callee);
      Call->setCalledFunction(Callee);
      Call->setCallingConv(Callee->getCallingConv());
    }
  }
  return !Kernels.empty();
}

} // namespace gpucc
